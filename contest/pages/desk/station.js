// What the server says about this desk, and a copy of it for when the server says nothing.

import { GAMES } from "../games/desk.js";
import { Countdown } from "../shared/countdown.js";
import { loadMathsFont } from "../shared/formulas.js";
import { recall, remember } from "../shared/storage.js";
import { useGame, useRooms } from "../shared/words.js";
import { useGameRules } from "./model/game.js";

export const STORED_AS = "station-1";
const SETUP_RETRY_MS = 2000;

export class Station {
  /** `onDoubt` is called whenever the log may have changed its history unseen. */
  constructor(api, { onChange, onDoubt, onView }) {
    this.api = api;
    this.onChange = onChange;
    this.name = `${STORED_AS}:${api.contest}:${api.key.split(".")[0]}`;
    this.clock = new Countdown(onChange, { trustsDate: true });
    this.connected = false;
    this.error = null;
    this.recall();
    // Asked first, so that it gets the connection that brought the page, and opens the desk
    // a round trip before the stream could.
    if (!this.setup) this.refreshSetup();
    api.follow(
      "/station",
      (view) => {
        const isInDoubt = !this.connected || historyOf(view) !== historyOf(this.view);
        this.receive(view);
        if (isInDoubt) onDoubt();
        this.refreshSetup();
        onView();
      },
      (error) => {
        this.error = error;
        this.connected = false; // Until the new connection's first view, which follows at once.
        onChange();
      },
    );
    setInterval(() => this.connected && this.refreshSetup(), SETUP_RETRY_MS);
  }

  get ready() {
    return Boolean(this.view && this.setup);
  }

  get inPractice() {
    return Boolean(this.view.clock.practice);
  }

  /** The room's clock, as the rules take it. */
  get moment() {
    const { elapsedMs, isOver, phase } = this.clock;
    return { elapsedMs, isOver, phase };
  }

  /** The copy is only good for the same key: another may be for a new contest of the same id.
   * The first release's copy, which has no `visits`, is too little to work from. */
  recall() {
    const [kept, last] = [recall(`${this.name}:setup`), recall(`${this.name}:view`)];
    if (kept?.key !== this.api.key || last?.key !== this.api.key) return;
    if (!last.view.visits || !kept.problems) return;
    this.useSetup(kept);
    this.show(last.view, Math.max(0, Date.now() - last.at));
  }

  show(view, ageMs = 0) {
    this.view = view;
    this.clock.set(view.clock, ageMs);
    this.onChange();
  }

  async refreshSetup() {
    if ((this.ready && this.view.roster === this.roster) || this.fetching) return;
    this.fetching = true;
    const reply = await this.api.get("/station/setup").catch(() => null);
    this.fetching = false;
    if (!reply) return;
    const { view, ...parts } = reply;
    const kept = { key: this.api.key, ...parts, roster: view.roster };
    this.useSetup(kept);
    remember(`${this.name}:setup`, kept);
    if (!this.view && !this.error) this.receive(view);
    this.onChange();
  }

  receive(view) {
    this.show(view);
    this.connected = true;
    remember(`${this.name}:view`, { key: this.api.key, view, at: Date.now() });
  }

  useSetup({ setup, roster, problems, card_columns }) {
    this.cardColumns = card_columns;
    this.setup = setup;
    this.roster = roster;
    this.registrations = new Map(setup.teams.map((team) => [team.number, team]));
    this.problems = new Map(setup.problems.map((problem) => [problem.number, problem]));
    this.typeset = new Map(problems.map((each) => [each.problem, each]));
    this.game = useContest(setup);
    if (setup.formulas && problems.length) loadMathsFont(); // Now, while there is a network.
  }
}

/** Takes on the contest's words and rules, and returns its game's share of the page. */
export function useContest(setup) {
  const game = GAMES[setup.game]?.game;
  useGame(setup.game);
  useRooms(setup.rooms);
  useGameRules(game?.rules);
  return game;
}

function historyOf({ rebuilds, clock }) {
  return `${rebuilds} ${clock.practice}`;
}
