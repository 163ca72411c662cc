// The server's latest word on each team, kept fresh while it can be and stored for when it cannot.

import { recall, remember } from "../shared/storage.js";

const SERVED_EVERY_MS = 2500;
const WORLD_EVERY_MS = 1000; // Its marks count their seconds down.
const OWN_EVERY_MS = 15000;

export class Teams {
  constructor(station, onChange) {
    this.station = station;
    this.onChange = onChange;
    this.name = `${station.name}:teams`;
    const kept = recall(this.name);
    this.keptFor = kept?.keptFor;
    this.views = new Map((kept?.views ?? []).map((view) => [view.team, view]));
    this.served = null;
    this.pictured = null; // The served team's number and world, where the game has one.
    this.asked = 0;
    this.answered = new Map();
    this.failing = false;
    const inUse = () => station.connected && !document.hidden;
    setInterval(() => inUse() && !this.pictured && this.refreshServed(), SERVED_EVERY_MS);
    setInterval(() => inUse() && this.pictured && this.refreshServed(), WORLD_EVERY_MS);
    setInterval(() => inUse() && this.refreshOwn(), OWN_EVERY_MS);
    this.refreshOwn();
  }

  /** Which contest the views are of, and whether of its practice. */
  get round() {
    return `${this.station.view.origin} ${this.station.inPractice}`;
  }

  get(number) {
    return this.keptFor === this.round ? this.views.get(number) : undefined;
  }

  worldOf(number) {
    return this.get(number) && this.pictured?.team === number ? this.pictured.world : undefined;
  }

  /** Names the team at the desk, or null. */
  serve(number) {
    if (number === this.served) return;
    this.served = number;
    this.pictured = null;
    this.refreshServed();
  }

  refreshServed() {
    if (this.served) this.fetch(`/station/teams?team=${this.served}`);
    else if (this.failing) this.fetch("/station/teams");
  }

  refreshOwn() {
    if (this.station.setup.role !== "checker") this.fetch("/station/teams");
  }

  async fetch(path) {
    const [request, { round }] = [++this.asked, this];
    const reply = await this.station.api.get(path).catch((error) => error);
    const failing = Boolean(reply.passing);
    // An old request that times out says nothing about the network as it is now.
    if (request > (this.lastHeard ?? 0)) this.failing = failing;
    if (!failing) this.lastHeard = request;
    if (reply.teams && round === this.round) this.keep(reply, request);
    this.onChange();
  }

  keep({ teams, facts, world }, request) {
    if (this.keptFor !== this.round) this.views.clear();
    this.keptFor = this.round;
    teams.forEach((view, at) => {
      // The later request wins, and not the higher `seq`, which a restore sets back.
      if (this.answered.get(view.team) > request) return;
      this.answered.set(view.team, request);
      this.views.set(view.team, { ...view, ...facts[at] });
      if (world && view.team === this.served) this.pictured = { team: view.team, world };
    });
    remember(this.name, { keptFor: this.keptFor, views: [...this.views.values()] });
  }
}
