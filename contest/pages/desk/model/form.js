// The numbers being typed: by the keypad, a keyboard or a scanner, one by one or as a slip code.

import { longestCode, readSlip, SHORTEST_CODE } from "./slip.js";

const BURST_GAP_MS = 400;
/** No hand types a whole code this fast, so it tells a scanner from an answer being noted. */
const SCANNER_GAP_MS = 80;
/** An amendment that is left alone this long ends, or the next team would be entered into it. */
const FORGOTTEN_MS = 30000;
const WIDTHS = { team: 10, problem: 3, handed: 3, answer: 1000 };
const EMPTY = { team: "", problem: "", handed: "", answer: "" };

export class Form {
  /** `onEdit` is called after each change by the volunteer. */
  constructor(highestTeam, onEdit) {
    this.highestTeam = highestTeam;
    this.onEdit = onEdit;
    this.keys = []; // The digit keys pressed since any other key or tap, each as {digit, at}.
    this.editing = null; // {target} to amend, or {refused} to enter anew; with {entry, given}.
    this.hasProblem = true; // Whether this desk's entries name one.
    this.reset();
  }

  reset(values = {}) {
    this.texts = { ...EMPTY };
    for (const [name, value] of Object.entries(values)) this.texts[name] = String(value ?? "");
    if (!this.hasProblem) this.texts.problem = "";
    this.badCode = false;
    this.settle();
  }

  /** Puts an entry back into the form. */
  edit(editing) {
    const { team, problem, handed, answer, type } = editing.entry;
    [this.editing, this.touchedAt] = [editing, Date.now()];
    // The slip that changed hands stays the same, whatever else was mistyped.
    const slip = type === "swap_problem" ? (editing.given ?? handed) : null;
    this.reset({ team, problem, handed: slip, answer });
  }

  get isForgotten() {
    return Boolean(this.editing) && Date.now() - this.touchedAt >= FORGOTTEN_MS;
  }

  /** Once team and problem are both in, the next digit begins the next team. Were it to go to the
   * problem, the next slip would be credited to this team. */
  settle() {
    const { team, problem } = this.texts;
    const needsProblem = this.hasProblem && team && (!problem || this.editing);
    this.focus(needsProblem ? "problem" : "team", false);
  }

  /** `typing` is whether the keypad is wanted. The next digit replaces the `active` field. */
  focus(name, typing = true) {
    this.active = name;
    this.typing = typing;
    this.replacing = true;
  }

  number(name) {
    return Number(this.texts[name]) || null;
  }

  /** Another team's problem is never the one meant, unless an entry is being amended. */
  set(name, typed) {
    const text = name === "answer" ? typed : typed.replace(/\D/g, "");
    const isNumber = name === "problem" || name === "handed";
    if (isNumber && (text.startsWith("0") || text.length > WIDTHS[name])) {
      this.active = "team"; // It can only be a slip code.
      return this.set("team", text);
    }
    if (name === "team" && !this.editing) this.texts = { ...EMPTY };
    if (name === "problem" && !this.editing) this.texts.answer = "";
    this.texts[name] = text.slice(0, WIDTHS[name]);
    this.badCode = false;
    this.replacing = false;
    if (name === "team" && text.length >= this.codeLength) this.useCode(text);
    else this.onEdit();
  }

  choose(name, number) {
    this.set(name, String(number));
    this.settle();
  }

  type(digit) {
    this.typing = true;
    this.set(this.active, (this.replacing ? "" : this.texts[this.active]) + digit);
  }

  erase() {
    if (this.replacing && !this.typing && this.texts.problem) this.active = "problem";
    if (!this.texts[this.active]) this.active = "team";
    this.set(this.active, this.texts[this.active].slice(0, -1));
  }

  /** Enter: reads a slip code, or goes on to what is still missing. */
  advance() {
    if (this.texts.team.length >= SHORTEST_CODE) this.useCode(this.texts.team);
    else this.settle();
  }

  get codeLength() {
    return longestCode(this.highestTeam());
  }

  /** Notes a digit key. Returns whether it completed a slip code, wherever the cursor is. */
  hear(digit, at) {
    this.keys.push({ digit, at });
    this.touchedAt = Date.now();
    return this.useKeys((code) => code.length === this.codeLength);
  }

  /** Any other key or tap ends the digits. Returns whether Enter has made a slip code of them. */
  endDigits(byEnter) {
    const used = byEnter && this.useKeys((code) => code.length >= SHORTEST_CODE);
    this.keys = [];
    this.touchedAt = Date.now();
    return used;
  }

  useKeys(isWhole) {
    const noting = this.active === "answer";
    const gaps = noting ? [SCANNER_GAP_MS] : [SCANNER_GAP_MS, BURST_GAP_MS, Infinity];
    const codes = gaps.map((gapMs) => lastDigits(this.keys, gapMs)).filter(isWhole);
    const code = codes.find(readSlip) ?? (noting ? null : codes[0]);
    if (code) this.useCode(code);
    return Boolean(code);
  }

  /** A slip is a team at the desk, so it ends an amendment. */
  useCode(code) {
    const slip = readSlip(code);
    this.editing = null;
    this.reset({ ...slip });
    this.badCode = !slip;
    this.onEdit();
  }
}

/** The digits since the last pause of `gapMs` or more. */
function lastDigits(keys, gapMs) {
  let first = keys.length - 1;
  while (first > 0 && keys[first].at - keys[first - 1].at < gapMs) first -= 1;
  return keys
    .slice(Math.max(0, first))
    .map(({ digit }) => digit)
    .join("");
}
