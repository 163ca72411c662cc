// @ts-check
// Where the closing walk is, and the marks that the drawer has made and not yet reported.

import { recall, remember } from "../../shared/storage.js";

/**
 * @typedef {{team: number, part: number}} Paper A team's card, or a part of its board.
 * @typedef {import("api").TeamFacts["reported"][string]} Marks What the paper shows, by spot.
 */

export const CARD = 0;
/** Nobody compares a paper this fast, so a verdict within it was meant for the paper before. */
export const GLANCE_MS = 1000;

export class Papers {
  /** @param {string} name Under which the marks are stored. */
  constructor(name) {
    this.name = name;
    /** @type {Paper | null} */
    this.open = null;
    /** @type {{paper: Paper, marks: Marks, at: number} | null} */
    this.lastReport = null;
    /** @type {{ending?: string, drafts: Record<string, Marks>}} */
    this.kept = recall(name) ?? { drafts: {} };
  }

  /**
   * More time, or the contest after a practice, changes the papers, so the walk begins anew.
   * @param {string | null} ending Which end of play this is.
   */
  follow(ending) {
    if (ending === this.kept.ending) return;
    this.kept = { ending, drafts: {} };
    this.open = this.lastReport = null;
  }

  /** @param {Paper} paper */
  draftOf({ team, part }) {
    return this.kept.drafts[`${team} ${part}`];
  }

  /** @param {Marks | undefined} marks All those of the open paper. */
  setDraft(marks) {
    this.kept.drafts[`${this.open.team} ${this.open.part}`] = marks;
    remember(this.name, this.kept);
  }

  /** @param {Marks} marks */
  report(marks) {
    this.lastReport = { paper: this.open, marks, at: Date.now() };
    this.setDraft(undefined);
  }

  get isTooSoon() {
    return Math.abs(Date.now() - this.lastReport?.at) < GLANCE_MS;
  }

  /** The log cannot take a comparison back, so the paper is left to do until another replaces it. */
  undo() {
    this.open = this.lastReport.paper;
    this.setDraft(this.lastReport.marks);
    this.lastReport = null;
  }

  /**
   * The same team's next paper, or else the next team's.
   * @param {Paper[]} left
   */
  nextOf(left) {
    const { team, part } = this.open;
    const others = left.filter((each) => each.team !== team || each.part !== part);
    const later = others.find((each) => (each.team - team || each.part - part) > 0);
    return later ?? others[0];
  }
}
