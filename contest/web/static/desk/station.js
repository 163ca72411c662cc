// What the server says about this desk, and a copy of it for when the server says nothing.

import { GAMES } from "../games/desk.js";
import { Countdown } from "../shared/countdown.js";
import { recall, remember } from "../shared/storage.js";

export class Station {
  /** `onDoubt` is called whenever the log may have changed its history unseen. */
  constructor(api, { onChange, onDoubt }) {
    this.api = api;
    this.onChange = onChange;
    this.name = `station-1:${api.contest}:${api.key.split(".")[0]}`;
    this.clock = new Countdown(onChange);
    this.connected = false;
    this.error = null;
    this.recall();
    api.follow(
      "/station",
      (view) => {
        if (view.rebuilds !== this.view?.rebuilds) onDoubt();
        this.show(view);
        remember(`${this.name}:view`, { key: api.key, view, at: Date.now() });
        this.refreshSetup();
      },
      (error) => {
        this.connected = !error;
        this.error = error;
        if (!error) onDoubt();
        onChange();
      },
    );
    setInterval(() => this.connected && this.refreshSetup(), 2000);
  }

  get ready() {
    return Boolean(this.view && this.setup);
  }

  /** The copy is only good for the same key: another may be for a new contest of the same id. */
  recall() {
    const [kept, last] = [recall(`${this.name}:setup`), recall(`${this.name}:view`)];
    if (kept?.key !== this.api.key || last?.key !== this.api.key) return;
    this.useSetup(kept.setup, kept.roster);
    this.show(last.view, Math.max(0, Date.now() - last.at));
  }

  show(view, ageMs = 0) {
    this.view = view;
    this.clock.set(view.clock, ageMs);
    this.onChange();
  }

  async refreshSetup() {
    const { roster } = this.view;
    if (roster === this.roster || this.fetching) return;
    this.fetching = true;
    const setup = await this.api.get("/setup").catch(() => null);
    this.fetching = false;
    if (!setup) return;
    this.useSetup(setup, roster);
    remember(`${this.name}:setup`, { key: this.api.key, setup, roster });
    this.onChange();
  }

  useSetup(setup, roster) {
    this.setup = setup;
    this.roster = roster;
    this.game = GAMES[setup.game ?? "sudoku-2012"]?.game;
    this.registrations = new Map(setup.teams.map((team) => [team.number, team]));
    this.problems = new Map(setup.problems.map((problem) => [problem.number, problem]));
  }
}
