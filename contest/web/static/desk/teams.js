// The last word from the server on each team, kept fresh while it can be and kept for when not.

import { recall, remember } from "../shared/storage.js";

const SERVED_EVERY_MS = 2500;
const OWN_EVERY_MS = 20000;

export class Teams {
  constructor(station, onChange) {
    this.station = station;
    this.onChange = onChange;
    this.name = `${station.name}:teams`;
    const kept = recall(this.name);
    const views = kept?.origin === station.view.origin ? kept.views : [];
    this.views = new Map(views.map((view) => [view.team, view]));
    this.served = null;
    this.asked = 0;
    this.answered = new Map();
    const inUse = () => station.connected && !document.hidden;
    setInterval(() => inUse() && this.refreshServed(), SERVED_EVERY_MS);
    setInterval(() => inUse() && this.refreshOwn(), OWN_EVERY_MS);
    this.refreshOwn();
  }

  get(number) {
    return this.views.get(number);
  }

  /** Names the team at the desk, or null. */
  serve(number) {
    if (number === this.served) return;
    this.served = number;
    this.refreshServed();
  }

  refreshServed() {
    if (this.served) this.fetch(`/teams/${this.served}`, (view) => [view]);
  }

  refreshOwn() {
    if (this.station.setup.role !== "checker") this.fetch("/station/teams", (own) => own.teams);
  }

  async fetch(path, viewsIn) {
    const request = ++this.asked;
    const reply = await this.station.api.get(path).catch(() => null);
    if (!reply) return;
    // Not by `seq`, which a restore sets back.
    for (const view of viewsIn(reply)) {
      if (this.answered.get(view.team) > request) continue;
      this.answered.set(view.team, request);
      this.views.set(view.team, view);
    }
    remember(this.name, { origin: this.station.view.origin, views: [...this.views.values()] });
    this.onChange();
  }
}
