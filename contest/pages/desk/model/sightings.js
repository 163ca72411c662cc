// Decides when the codes that a camera sees make a scan. A slip that is held still is one scan.

import { readSlip } from "./slip.js";

/** A slip must be out of sight this long before it counts again: a blurred frame is no absence. */
const ABSENCE_MS = 1500;

export class Sightings {
  constructor() {
    this.code = null;
    this.missedSince = null;
  }

  /** Takes the texts found in one frame. Returns the code of a newly shown slip, or null. */
  see(texts, at) {
    const codes = [...new Set(texts.filter(readSlip))];
    if (codes.includes(this.code)) {
      this.missedSince = null;
      return null;
    }
    this.missedSince ??= at;
    if (at - this.missedSince >= ABSENCE_MS) this.code = null;
    if (codes.length !== 1) return null; // Of two slips, nobody knows which is meant.
    [this.code, this.missedSince] = [codes[0], null];
    return this.code;
  }
}
