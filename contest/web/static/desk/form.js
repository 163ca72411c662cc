// The numbers being typed: by the keypad, a keyboard or a scanner, one by one or as a slip code.

import { longestCode, readSlip, SHORTEST_CODE } from "./slip.js";

const BURST_GAP_MS = 400;
const WIDTHS = { team: 10, problem: 3, handed: 3, answer: 1000 };
const EMPTY = { team: "", problem: "", handed: "", answer: "" };

export class Form {
  /** `onEdit` is called after each change by the volunteer. */
  constructor(highestTeam, onEdit) {
    this.highestTeam = highestTeam;
    this.onEdit = onEdit;
    this.burst = { digits: "", at: 0 };
    this.reset();
  }

  /** `typing` is whether the keypad is wanted. The next digit replaces the `active` field. */
  reset(values = {}, active = "team") {
    this.texts = { ...EMPTY };
    for (const [name, value] of Object.entries(values)) this.texts[name] = String(value ?? "");
    this.badCode = false;
    this.focus(active, !values.team);
  }

  focus(name, typing = true) {
    this.active = name;
    this.typing = typing;
    this.replacing = true;
  }

  number(name) {
    return Number(this.texts[name]) || null;
  }

  /** Another team's problem is never the one meant, unless an entry is being mended. */
  set(name, text) {
    if (name === "team" && !this.mending) this.texts = { ...EMPTY };
    if (name === "problem" && !this.mending) this.texts.answer = "";
    this.texts[name] = (name === "answer" ? text : text.replace(/\D/g, "")).slice(0, WIDTHS[name]);
    this.badCode = false;
    this.replacing = false;
    const { team } = this.texts;
    if (name === "team" && team.length >= longestCode(this.highestTeam())) this.useCode(team);
    this.onEdit();
  }

  choose(name, number) {
    this.set(name, String(number));
    this.focus(name === "team" ? "problem" : name, false);
  }

  type(digit) {
    this.typing = true;
    this.set(this.active, (this.replacing ? "" : this.texts[this.active]) + digit);
  }

  erase() {
    if (!this.texts[this.active]) this.active = "team";
    this.set(this.active, this.texts[this.active].slice(0, -1));
  }

  /** Enter: reads a slip code, or goes on from the team to the problem. */
  advance() {
    const { team } = this.texts;
    if (team.length >= SHORTEST_CODE) this.useCode(team);
    else if (team) this.focus(this.active === "handed" ? "handed" : "problem", false);
  }

  /** Notes a digit key. A scanner's burst is a slip code wherever the cursor is. */
  hear(digit) {
    const at = performance.now();
    const before = at - this.burst.at < BURST_GAP_MS ? this.burst.digits : "";
    this.burst = { digits: before + digit, at };
    return this.burst.digits.length >= longestCode(this.highestTeam()) && this.useBurst();
  }

  /** Returns whether the digits just heard were a slip code. Any other key ends them. */
  endBurst(asCode) {
    const fresh = performance.now() - this.burst.at < BURST_GAP_MS;
    const used = asCode && fresh && this.burst.digits.length >= SHORTEST_CODE && this.useBurst();
    this.burst = { digits: "", at: 0 };
    return used;
  }

  useBurst() {
    this.useCode(this.burst.digits);
    this.onEdit();
    return true;
  }

  useCode(code) {
    const slip = readSlip(code);
    this.reset(slip ?? {}, slip ? "problem" : "team");
    this.badCode = !slip;
  }
}
