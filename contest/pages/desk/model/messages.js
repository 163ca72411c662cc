// @ts-check
// Which announcements the volunteer has yet to read, and what became of the desk's call for help.

import { recall, remember } from "../../shared/storage.js";

/** @typedef {import("api").Announcement} Announcement */

const PATIENCE_MS = 3000;

/** A restore may give a `seq` to another record. */
const keyOf = (/** @type {Announcement} */ { seq, time }) => `${seq} ${time}`;

export class Announcements {
  /** @param {string} name Under which the read ones are stored. */
  constructor(name) {
    this.name = name;
    /** @type {string[]} */
    this.read = recall(name) ?? [];
    /** @type {Announcement[]} Newest first. */
    this.standing = [];
  }

  /**
   * Returns whether one has just come. A view that an earlier page stored has none.
   * @param {Announcement[]} standing
   */
  follow(standing = []) {
    const known = this.standing.map(keyOf);
    this.standing = [...standing].reverse();
    return this.unread.some((each) => !known.includes(keyOf(each)));
  }

  get unread() {
    return this.standing.filter((each) => !this.read.includes(keyOf(each)));
  }

  markRead() {
    this.read = this.standing.map(keyOf);
    remember(this.name, this.read);
  }
}

/** A call is sent now or not at all: the volunteer who is told so fetches help on foot. */
export class Call {
  /**
   * @param {import("../../shared/api.js").Api} api
   * @param {() => void} onChange
   */
  constructor(api, onChange) {
    this.api = api;
    this.onChange = onChange;
    /** @type {number | undefined} The call that stands. */
    this.seq = undefined;
    /** @type {{seq: number, stands: boolean} | null} What the view may not show yet. */
    this.accepted = null;
    /** @type {{type: string, over?: number, error?: import("../../shared/api.js").ApiError} | null} */
    this.attempt = null;
    /** @type {"calling" | "called" | "unheard" | "notClosed" | null} */
    this.status = null;
  }

  /**
   * @param {import("api").StationView} view
   * @param {boolean} online
   */
  follow({ call, desk }, online) {
    if (desk.seq >= this.accepted?.seq) this.accepted = null;
    this.seq = this.accepted ? (this.accepted.stands ? this.accepted.seq : undefined) : call?.seq;
    const isCalling = this.attempt?.type === "call_for_help";
    // The reply may have been lost, and not the command.
    if (this.seq !== this.attempt?.over && (this.seq || !isCalling)) this.attempt = null;
    if (!this.attempt) this.status = this.seq ? "called" : null;
    else if (this.attempt.error || !online) this.status = isCalling ? "unheard" : "notClosed";
    else this.status = isCalling ? "calling" : "called";
  }

  /** @param {{type: string}} command A `call_for_help` or a `close_call`. */
  async send(command) {
    /** @type {Call["attempt"]} */
    const attempt = { type: command.type, over: this.seq };
    this.attempt = attempt;
    const outcome = await this.api.send(command, { timeoutMs: PATIENCE_MS }).catch((e) => e);
    if (outcome.ok) this.accepted = { seq: outcome.seq, stands: command.type === "call_for_help" };
    else if (outcome.code === "not_standing") this.accepted = { seq: outcome.seq, stands: false };
    else attempt.error = outcome;
    if (!attempt.error && this.attempt === attempt) this.attempt = null;
    this.onChange();
  }
}
