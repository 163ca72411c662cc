// Tells the chief that this phone is alive and what it holds, and closes the desk once every phone
// at it has finished.

import { newId } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";
import { isTrouble } from "./model/items.js";

export const REPORT_EVERY_MS = 5000;
/** A phone that has been silent this long no longer keeps its desk open. */
const GONE_AFTER_MS = 600000;

export const DEVICE = recall("device") ?? newId().slice(0, 8);
remember("device", DEVICE);

/** Returns the desk's presence, or null if the server did not answer. */
export function report(api, journal, finished) {
  const waiting = journal.items("waiting").length;
  const refused = journal.items().filter(isTrouble).length;
  return api.post("/presence", { device: DEVICE, waiting, refused, finished }).catch(() => null);
}

export class Presence {
  constructor(desk) {
    this.desk = desk;
    this.name = `${desk.station.name}:finished`;
    this.finishedIn = recall(this.name);
    this.othersAtWork = 0;
    this.report();
    setInterval(() => this.report(), REPORT_EVERY_MS);
  }

  /** Which end of play this is: more time, or the real contest after a practice, brings another. */
  get ending() {
    const { clock, view, inPractice } = this.desk.station;
    return clock.isOver ? `${view.origin} ${inPractice} ${Math.round(clock.elapsedMs)}` : null;
  }

  get finished() {
    return this.ending !== null && this.finishedIn === this.ending;
  }

  finish(finished) {
    this.finishedIn = finished ? this.ending : null;
    remember(this.name, this.finishedIn);
    return this.report();
  }

  async report() {
    const { station, journal, redraw } = this.desk;
    const { finished } = this;
    const reply = await report(station.api, journal, finished);
    if (!reply) return;
    const now = reply.devices.find(({ device }) => device === DEVICE).seen;
    const isAtWork = (each) => !each.finished && now - each.seen < GONE_AFTER_MS;
    this.othersAtWork = reply.devices.filter(
      (each) => each.device !== DEVICE && isAtWork(each),
    ).length;
    if (!finished || !this.finished) return;
    if (!this.othersAtWork) this.closeDesk();
    redraw();
  }

  /** Not through the outbox: it is true only now, and each report tries again until it is done. */
  closeDesk() {
    const { api, setup, view, connected, inPractice } = this.desk.station;
    if (!connected || view.desk.closed || view.clock.phase !== "last_call") return;
    const command = { type: "close_desk", desk: setup.desk, device: DEVICE, practice: inPractice };
    api.send(command).catch(() => {});
  }
}
