// A seeded day: a practice, play and last call, with a backup and its restore somewhere in it.

import { closeAll, passTime } from "./phones.js";
import { Volunteer } from "./volunteer.js";

const CUTS = ["down", "silent", "deaf", "hung"];

/** Returns the paper, what the phones say needs attention, and the story of the day. */
export async function work(given) {
  const day = new Day(given);
  try {
    await day.practise();
    await day.play();
    const troubles = await day.finish(day.hasChiefUndone);
    return { paper: day.paper, pushes: day.pushes, troubles, story: day.story };
  } catch (error) {
    throw new Error([...day.story, error.stack].join("\n"));
  } finally {
    closeAll();
  }
}

class Day extends Volunteer {
  /** Each of the `pushy` teams comes once, has earned its pieces, and asks for too much. */
  constructor(given) {
    super(given);
    const { steps, chief, draws, pushy } = given;
    Object.assign(this, { steps, chief, draws, pushy: [...pushy], pushes: [], commands: 0 });
  }

  async practise() {
    await this.rule({ type: "start_practice" }, { type: "start_clock" });
    this.inPractice = true;
    await this.begin();
    await this.changeNetwork(this.pick(this.phones), this.pick(CUTS));
    for (let step = 0; step < this.steps.practice; step += 1) await this.step();
    const earned = this.pushy.flatMap((team) =>
      this.pieces.map((problem) => ({ type: "check_answer", team, problem, correct: true })),
    );
    await this.rule({ type: "end_practice" }, { type: "start_clock" }, ...earned);
    this.story.push("the practice is over");
    [this.inPractice, this.paper] = [false, []];
  }

  async play() {
    const steps = (count) => Array(count).fill(() => this.stepOrRuling());
    const play = [...steps(this.steps.play), () => this.push("drawer")];
    const lastCall = steps(this.steps.lastCall);
    lastCall.push(...["drawer", "checker"].map((role) => () => this.push(role)));
    const restoredIn = this.pick([play, lastCall]);
    for (const stage of [play, lastCall]) {
      if (stage === lastCall) await this.endPlay();
      if (stage === restoredIn) await this.backUp();
      while (stage.length) {
        await stage.splice(Math.floor(this.random() * stage.length), 1)[0]();
        await this.maybeRestore(stage.length ? 0.15 : 1);
      }
    }
  }

  async stepOrRuling() {
    if (this.chance(0.04)) await this.chiefUndoes();
    await this.step();
  }

  async endPlay() {
    const joins = ["checker-1", "drawer-1"].flatMap((desk) =>
      [...this.teams, ...this.pushy]
        .filter(() => this.chance(0.4))
        .map((team) => ({ type: "join_queue", team, desk })),
    );
    await this.rule(...joins, { type: "end_play" });
    this.story.push("last call");
    this.lastCall = true;
  }

  /** A team asks for one draw more than a turn has, or for a second last check, while the network
   * comes and goes. In play the volunteer vouches for its first draw alone, and later for all. */
  async push(role) {
    const card = this.cards.find((each) => each.role === role);
    const phone = this.phones.find((each) => each.card === card) ?? this.pick(this.phones);
    if (phone.card !== card) await this.open(phone, card);
    await this.catchUp(phone);
    const team = this.pushy.pop();
    const draw = (problem) => ({ type: "draw_piece", team, problem, sheet: 1, row: problem });
    const check = { type: "check_answer", team, problem: this.draws + 2, yes: false };
    const entries = role === "drawer" ? this.pieces.map(draw) : [check, check];
    const lines = [];
    for (const entry of entries) {
      const isUp = entry === entries.at(-1) && lines.length ? this.chance(0.8) : this.chance(0.4);
      if (isUp || phone.network === "up") await this.sync(phone);
      if (!isUp) await this.changeNetwork(phone, this.pick(CUTS));
      if (this.chance(0.08)) await this.open(phone, card);
      lines.push(await this.enter(phone, entry, this.lastCall || !lines.length));
      await this.maybeRestore(0.15);
    }
    this.pushes.push({ team, allowed: entries.length - 1, got: lines.filter(Boolean).length });
  }

  /** Until the phone has sent all and has seen it recorded, which sets its clock too. */
  async sync(phone) {
    await this.changeNetwork(phone, "up");
    await this.until(() => this.isSent(phone), "the phone to send all");
    const { entries } = await this.ask(`/desks/${phone.card.desk}`);
    const hasSeen = () => phone.view.desk.seq >= (entries[0]?.seq ?? 0);
    await this.until(hasSeen, "the phone to see its entries");
  }

  get pieces() {
    return Array.from({ length: this.draws + 1 }, (_, at) => at + 1);
  }

  async backUp() {
    await window.backUp(this.chief.id);
    this.story.push("a backup is taken");
    this.hasBackup = true;
  }

  /** The laptop dies, with whatever was on its way to it, and the backup takes over. */
  async maybeRestore(chance) {
    if (!this.hasBackup || !this.chance(chance)) return;
    this.hasBackup = false;
    const networks = this.phones.map((phone) => phone.network);
    for (const phone of this.phones) await phone.setNetwork("down");
    await window.restore(this.chief.id);
    this.story.push("the backup is restored");
    for (const [at, phone] of this.phones.entries()) await phone.setNetwork(networks[at]);
    await passTime(this.pick([0, 4000]));
  }

  async chiefUndoes() {
    const [entry] = (await this.ask(`/desks/${this.pick(this.cards).desk}`)).entries;
    if (!this.teams.includes(entry?.event.team)) return;
    await this.rule({ type: "undo", seq: entry.seq, reason: "A ruling", with_dependents: true });
    this.hasChiefUndone = true;
    this.story.push(`the chief undoes ${entry.seq}`);
  }

  rule(...commands) {
    const withId = (command) => ({ ...command, id: `chief-${++this.commands}` });
    return this.ask("/batches", { commands: commands.map(withId) });
  }

  async ask(path, body) {
    const reply = await fetch(`/api/contests/${this.chief.id}${path}`, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: { Authorization: `Bearer ${this.chief.key}` },
    });
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    return reply.json();
  }
}
