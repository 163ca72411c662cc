// One desk at work: what is typed, what it means, and what became of the last thing entered.

import { words } from "../shared/words.js";
import { expectedTeam } from "./expected.js";
import { Form } from "./form.js";
import { withEntry, withVouches } from "./items.js";
import { Outbox } from "./outbox.js";
import { noteVoided, rowsOf } from "./rows.js";
import { play } from "./sound.js";
import { Teams } from "./teams.js";

const t = words("desk");

export class Desk {
  constructor(station, redraw) {
    this.station = station;
    this.redraw = redraw;
    this.outbox = new Outbox(station, redraw);
    this.journal = this.outbox.journal;
    this.teams = new Teams(station, redraw);
    this.form = new Form(
      () => station.setup.teams[station.setup.teams.length - 1]?.number ?? 0,
      () => this.edited(),
    );
    this.currentId = null; // The item whose fate the volunteer is waiting to see.
    this.mending = null; // {target} to amend, or {refused} to enter anew; each with its {entry}.
    this.remark = null; // The refusal of a queue command, which does not pass through the outbox.
    this.panelOpen = false;
    this.submissions = 0;
    this.heard = new Map(this.journal.items().map((item) => [item.id, fateOf(item)]));
  }

  get online() {
    return this.outbox.online;
  }

  get current() {
    return this.journal.get(this.currentId);
  }

  /** Refusals that the volunteer has yet to deal with, apart from the one on show. */
  get troubles() {
    return this.journal.items("refused").filter((item) => item.id !== this.currentId);
  }

  /** Works out what the screen shows. Called before each drawing. */
  update() {
    const { station, form, journal } = this;
    this.registration = station.registrations.get(form.number("team"));
    this.problem = station.problems.get(form.number("problem"));
    this.teams.serve(this.registration?.number ?? null);
    const view = this.teams.get(this.registration?.number);
    this.team = view && expectedTeam(view, journal.items(), station, this.mending?.target);
    noteVoided(journal, station);
    this.rows = rowsOf(journal, station);
    this.sound();
  }

  /** The desk that should have what is typed, if that is not this one. */
  get rightDesk() {
    const { role, desk } = this.station.setup;
    const right = (role === "checker" ? this.problem : this.registration)?.[role];
    return right && right !== desk ? right : null;
  }

  /** Online, the server refuses a wrong desk at once. Offline, that would come too late. */
  get canEnter() {
    return Boolean(this.registration && this.problem && (this.online || !this.rightDesk));
  }

  /**
   * Enters a check, swap, sheet issue or draw. Offline, the volunteer goes by the paper: so an
   * entry that is not `backed` by what the desk knows is vouched for.
   */
  enter(entry, { given = null, backed = true } = {}) {
    const { target, refused, entry: old } = this.mending ?? {};
    const onPaper = (!backed && !this.online) || old?.vouch?.includes("on_paper");
    const vouched = withVouches(entry, onPaper ? ["on_paper"] : []);
    this.mend(null);
    if (this.journal.get(refused)?.state === "refused") {
      const command = withEntry(this.journal.get(refused).command, () => vouched);
      this.outbox.retry(refused, { command, given });
      this.watch(refused);
    } else if (target) {
      const amendment = { type: "amend", command: vouched, reason: t("slipReason") };
      this.send(amendment, { of: target, given });
    } else this.send(vouched, { given });
  }

  send(command, more) {
    this.watch(this.outbox.add(command, more));
  }

  watch(id) {
    if (id !== this.currentId) this.moveOn();
    this.currentId = id;
    this.submissions += 1;
  }

  undo({ target }) {
    const item = this.journal.get(target.id);
    const neverLeft = item?.state === "waiting" && !item.sent.length && !item.attempt && !item.of;
    if (neverLeft) this.dismiss(item.id);
    else this.send({ type: "undo", reason: t("undoReason") }, { of: target });
  }

  /** Puts an entry back into the form, or with null ends that. */
  mend(mending) {
    this.mending = mending;
    this.form.mending = Boolean(mending);
    if (!mending) return;
    const { team, problem, handed, answer } = mending.entry;
    this.moveOn();
    this.form.reset({ team, problem, handed, answer }, "problem");
    this.panelOpen = false;
  }

  clear() {
    this.mend(null);
    this.moveOn();
    this.form.reset();
  }

  dismiss(id) {
    this.journal.remove(id);
    this.submissions += 1;
  }

  /** A place in a queue is only true at the time, so it is sent now or not at all. */
  async changeQueue(type, team) {
    const { api, setup } = this.station;
    this.submissions += 1;
    const outcome = await api.send({ type, team, desk: setup.desk }).catch(() => null);
    this.remark = outcome?.ok ? null : (outcome ?? { code: "unreachable" });
    play(outcome?.ok ? "confirmed" : "refused");
    this.redraw();
  }

  edited() {
    if (this.form.badCode) play("refused");
    this.moveOn();
  }

  /** A refusal that was seen as it happened is dealt with. One that came late never is by this. */
  moveOn() {
    const { id, state, late } = this.current ?? {};
    if (state === "refused" && !late && id !== this.mending?.refused) this.journal.remove(id);
    this.currentId = null;
    this.remark = null;
  }

  sound() {
    for (const item of this.journal.items()) {
      const fate = fateOf(item);
      if (fate === this.heard.get(item.id)) continue;
      this.heard.set(item.id, fate);
      if (fate === "refused" || (fate && item.id === this.currentId)) play(fate);
    }
  }
}

/** "confirmed", "refused", "waiting" if it waits offline, or null while a verdict is expected. */
export function fateOf({ state, late }) {
  return state === "waiting" && !late ? null : state;
}
