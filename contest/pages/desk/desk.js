// One desk at work: what is typed, what it means, and what became of the last thing entered.
// Whatever the screen says is worked out in `update`, from the server's views and the outbox.

import { words } from "../shared/words.js";
import { OtherCards, reasonFor } from "./cards.js";
import { Form } from "./model/form.js";
import { Holdings } from "./model/holdings.js";
import { entryOf, fateOf, isLive, isTrouble, withEntry, withVouches } from "./model/items.js";
import { Journal } from "./model/journal.js";
import { Announcements, Call } from "./model/messages.js";
import { Outbox } from "./model/outbox.js";
import { ListedEntries, noteVoided, rowsOf } from "./model/rows.js";
import { foresee, rightDesk } from "./model/rules.js";
import { Visits } from "./model/visits.js";
import { DEVICE, Presence } from "./presence.js";
import { play } from "./sound.js";
import { Teams } from "./teams.js";

const t = words("desk");

const TICK_MS = 250;
/** A refusal that was on the screen this long has been seen. A briefer one stays in the strip. */
const SEEN_AFTER_MS = 2500;
/** After a reload, an item this young is shown again: the volunteer may have missed its verdict. */
const STILL_CURRENT_MS = 20000;

export class Desk {
  constructor(station, redraw) {
    const { api, view, setup } = station;
    this.station = station;
    this.redraw = redraw;
    this.journal = new Journal(view.origin, setup.desk, redraw);
    this.outbox = new Outbox(api, this.journal, { reasonFor, onChange: redraw });
    this.otherCards = new OtherCards(station, redraw);
    this.teams = new Teams(station, redraw);
    this.presence = new Presence(this);
    this.call = new Call(api, redraw);
    this.announcements = new Announcements(`${station.name}:read`);
    this.form = new Form(
      () => station.setup.teams[station.setup.teams.length - 1]?.number ?? 0,
      () => this.edited(),
    );
    const last = this.journal.items().pop();
    this.currentId = Date.now() - last?.since < STILL_CURRENT_MS ? last.id : null;
    this.asking = null; // The step that waits for a second tap, since it cannot be taken back.
    this.remark = null; // The refusal of a queue command, which does not pass through the outbox.
    this.listed = new ListedEntries(api);
    this.panelOpen = false;
    this.submissions = 0;
    this.heard = new Map(this.journal.items().map((item) => [item.id, soundOf(item)]));
    this.outbox.tick();
    setInterval(() => this.tick(), TICK_MS);
  }

  tick() {
    this.outbox.tick();
    if (!this.form.isForgotten) return;
    this.clear();
    this.redraw();
  }

  get editing() {
    return this.form.editing;
  }

  /** Whether a new entry can expect a verdict in time. */
  get online() {
    return this.station.connected && !this.outbox.isBehind && !this.teams.failing;
  }

  /** The item whose fate the volunteer is waiting to see. */
  get current() {
    const { journal, currentId } = this;
    if (!currentId) return undefined;
    return journal.items().find((item) => item.inPlaceOf === currentId) ?? journal.get(currentId);
  }

  /** What the volunteer has yet to deal with, apart from the item on show. */
  get troubles() {
    const { current } = this;
    return this.journal.items().filter((item) => isTrouble(item) && item !== current);
  }

  update() {
    const { station, form, journal, outbox } = this;
    const { view, setup } = station;
    if (station.connected && outbox.trusted) noteVoided(journal, view.fallen);
    this.registration = station.registrations.get(form.number("team"));
    this.problem = station.problems.get(form.number("problem"));
    this.elsewhere = rightDesk(setup, this.registration?.number, this.problem?.number);
    this.teams.serve(this.registration?.number ?? null);
    this.team = this.registration && this.holdingsOf(this.registration.number, this.amended);
    this.visits = Visits.expected(view, setup.rules, this.items);
    this.listed.follow(view.desk.entries);
    this.rows = rowsOf(this.items, this.listed.entries, view.fallen, setup.format);
    this.call.follow(view, this.online);
    if (this.announcements.follow(view.announcements)) play("announced");
    this.sound();
  }

  /** The journal's items, less those of a practice that is over. */
  get items() {
    return this.journal.items().filter((item) => !item.practice || this.station.inPractice);
  }

  /** The entry that is being amended, if one is. */
  get amended() {
    return this.editing?.target ?? this.journal.get(this.editing?.refused)?.of;
  }

  get canEnter() {
    return Boolean(this.registration && this.problem && (this.online || !this.elsewhere));
  }

  /** Whether the team at the desk comes again after its last visit. */
  get isSecondVisit() {
    const { editing, visits, registration, station } = this;
    return !editing && visits.isDoneWith(registration?.number, station.moment);
  }

  holdingsOf(number, without) {
    const view = this.teams.get(number);
    return Holdings.expected(number, view, this.station.setup, this.items, without);
  }

  /** The refusal that this device's own rules give a command, or null. */
  foresee(command, of) {
    const { setup, moment, view } = this.station;
    const entry = entryOf(command);
    const team = this.holdingsOf((entry ?? of?.entry ?? command).team, entry && of);
    const visits = Visits.expected(view, setup.rules, this.items);
    return foresee(command, of, { setup, team, visits, moment });
  }

  /** Enters what the form holds: as a new entry, an amendment, or a refused item's next try. */
  enter(entry, given = null) {
    const { target, refused, entry: old } = this.editing ?? {};
    const vouched = withVouches(entry, old?.vouch?.includes("on_paper") ? ["on_paper"] : []);
    const item = this.journal.get(refused);
    this.form.editing = null;
    if (item?.state === "refused") {
      this.retry(item, { command: withEntry(item.command, () => vouched), given });
    } else if (target) {
      const amendment = { type: "amend", command: vouched, reason: t("typoReason") };
      this.send(amendment, { of: target, given });
    } else this.send(vouched, { given });
  }

  send(command, more = {}) {
    const judged = this.judged(command, more.of);
    this.watch(this.outbox.add(judged.command, { ...this.marks, ...more, ...judged }));
  }

  /** `anyway` overrides this device's own refusal, whose knowledge may be out of date. */
  retry(item, { anyway = false, ...changes } = {}) {
    const { id, of, given } = item;
    const late = item.late && !isLive(item.command);
    const command = changes.command ?? item.command;
    // A late item has been acted on already, so there is nothing left to stop.
    const onPaper = late && {
      late,
      onPaper: item.onPaper ?? { entry: entryOf(item.command), given },
    };
    const judged = late || anyway ? { command } : this.judged(command, of);
    this.outbox.retry(id, {
      ...this.marks,
      device: item.device,
      ...((late || of) && { madeMs: item.madeMs }),
      ...changes,
      ...judged,
      ...onPaper,
    });
    this.watch(id);
  }

  /**
   * Online, the server has the last word, and this device's refusal is only kept in case none
   * comes. Offline, it is the verdict; but there the volunteer goes by the paper and the real queue.
   */
  judged(asked, of) {
    if (isLive(asked)) return { command: asked };
    const foreseen = this.foresee(asked, of);
    if (this.online || !foreseen) return { command: asked, expected: foreseen };
    const command = withVouches(
      asked,
      foreseen.lifted_by?.includes("on_paper") ? ["on_paper"] : [],
    );
    const outcome = this.foresee(command, of);
    const isRefused = outcome && outcome.code !== "not_your_turn";
    return isRefused ? { command, state: "refused", outcome, late: false } : { command };
  }

  /** What each new item records of when and where it was made. */
  get marks() {
    const { inPractice, clock, moment, setup } = this.station;
    const earlyAt = moment.phase === "ready" && !inPractice ? Math.round(clock.now) : null;
    const madeMs = setup.format > 2 ? Math.round(moment.elapsedMs) : undefined;
    return { device: DEVICE, practice: inPractice, late: !this.online, moment, madeMs, earlyAt };
  }

  undo({ item, target }) {
    const undo = { type: "undo", reason: t("undoReason") };
    const isStopped = !item.of && !this.online && this.foresee(undo, target);
    if (isStopped) return this.send(undo, { of: target, device: item.device });
    this.watch(this.outbox.takeBack(item.id, this.marks));
  }

  watch(id) {
    if (id !== this.current?.id) this.moveOn();
    this.currentId = id;
    this.submissions += 1;
    this.outbox.flush();
  }

  edit(editing) {
    this.form.edit(editing);
    this.moveOn();
    this.panelOpen = false;
  }

  clear() {
    this.form.editing = null;
    this.moveOn();
    this.form.reset();
  }

  ask(step) {
    this.asking = step;
    this.submissions += 1;
  }

  dismiss(id) {
    this.journal.update(id, { seen: true });
    if (id === this.current?.id) this.moveOn();
    this.submissions += 1;
  }

  /** A place in a queue is only true at the time, so it is sent now or not at all. */
  async changeQueue(type, team) {
    const { api, setup, inPractice } = this.station;
    this.ask(null);
    const command = { type, team, desk: setup.desk, device: DEVICE, practice: inPractice };
    const outcome = (await api.send(command).catch(() => null)) ?? { code: "unreachable" };
    this.remark = outcome.ok ? null : { outcome, since: Date.now() };
    play(outcome.ok ? "confirmed" : "refused");
    this.redraw();
  }

  /** The log may have changed its history while this desk was not looking. */
  doubt() {
    this.listed.clear();
    this.call.accepted = null;
    for (const outbox of [this.outbox, ...this.otherCards.outboxes]) outbox.doubt();
    this.teams.refreshOwn();
  }

  edited() {
    if (this.form.badCode) play("refused");
    this.moveOn();
  }

  /** A refusal that was seen as it happened is dealt with. A late one stays in the strip. */
  moveOn() {
    const { current } = this;
    const wasSeen = ({ since }) => Date.now() - since >= SEEN_AFTER_MS;
    const wasInTime = current && isTrouble(current) && !current.late && !current.voided;
    if (wasInTime && wasSeen(current) && current.id !== this.editing?.refused) {
      this.journal.update(current.id, { seen: true });
    }
    if (this.remark && wasSeen(this.remark)) this.remark = null;
    this.currentId = this.asking = null;
  }

  sound() {
    const { current } = this;
    for (const item of this.journal.items()) {
      const sound = soundOf(item);
      if (sound === this.heard.get(item.id)) continue;
      this.heard.set(item.id, sound);
      if (isTrouble(item) || item === current) play(sound);
    }
  }
}

function soundOf(item) {
  if (isTrouble(item)) return "refused";
  return item.state === "refused" ? null : fateOf(item);
}
