// @ts-check
// The announcements to the teams, in a band above all else. More than two take turns.

import { h } from "../shared/dom.js";
import { Pager } from "./pager.js";

/** @typedef {import("api").Announcement} Announcement */

const AT_ONCE = 2;

export class Announcements {
  /** @param {() => void} onTurn */
  constructor(onTurn) {
    this.pager = new Pager(onTurn);
    /** @type {string[]} Newest first. */
    this.texts = [];
  }

  /**
   * A display of all rooms says whom each one is for.
   * @param {Announcement[]} all
   * @param {string | null} room
   */
  set(all, room) {
    const texts = all
      .filter(({ rooms }) => !room || !rooms.length || rooms.includes(room))
      .map(({ rooms, text }) => (room || !rooms.length ? text : `${rooms.join(", ")}: ${text}`))
      .reverse();
    if (texts[0] !== this.texts[0]) this.pager.reset();
    this.texts = texts;
  }

  show() {
    const lines = this.pager
      .cut(this.texts, AT_ONCE)
      .map((/** @type {string} */ text) => h("p", h("bdi", text)));
    return (
      lines.length > 0 &&
      h("aside.announcements", { role: "status" }, h("div.fit", h("div", lines)))
    );
  }
}
