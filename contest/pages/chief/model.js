// What the console knows, and the one way to have it drawn again.

import { Api } from "../shared/api.js";
import { Countdown } from "../shared/countdown.js";
import { recall, remember } from "../shared/storage.js";
import { language } from "../shared/words.js";

const PAGE_NAMES = ["tab", "team", "problem", "tally"];

const listeners = [];
const placeInAddress = () => Object.fromEntries(new URLSearchParams(location.search));
let due = false;

export const api = Api.ofPage();
export const countdown = new Countdown(redraw);

export const model = {
  live: null, // The console view.
  setup: null,
  game: null, // The game's share of the console: see game.js.
  lost: null, // Why the stream is down.
  recorded: 0, // How many rulings this page has had recorded.
  askedAt: 0, // When the latest request that the server answered was sent.
  place: placeInAddress(), // The tab, and what is chosen in it.
};

export function onRedraw(listener) {
  listeners.push(listener);
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const listener of listeners) listener();
  });
}

/** Changes some state of the page, and draws it. */
export function update(state, changes) {
  Object.assign(state, changes);
  redraw();
}

/** The place is kept in the address, so that a reload and the browser's Back both work. */
export function goTo(place) {
  const differs = (name) => name in place && `${place[name]}` !== `${model.place[name] ?? ""}`;
  const isNewPage = PAGE_NAMES.some(differs);
  if (isNewPage) scrollTo(0, 0);
  update(model.place, place);
  const query = new URLSearchParams(Object.entries(model.place).filter(([, value]) => value));
  history[isNewPage ? "pushState" : "replaceState"](null, "", `?${query}${location.hash}`);
}

addEventListener("popstate", () => update(model, { place: placeInAddress() }));

export function teamNumbered(number) {
  return model.setup.teams.find((team) => team.number === Number(number));
}

/** The teams' categories in the language's order, with numbers by their value. */
export function categories() {
  const names = new Set(model.live.standings.map((row) => row.category).filter(Boolean));
  return [...names].sort(new Intl.Collator(language(), { numeric: true }).compare);
}

/** Typing that should survive a reload. A practice's does not carry over into the contest. */
export class Draft {
  constructor(name) {
    this.name = name;
    this.unsaved = new Map(); // For a browser that refuses to store.
  }

  get key() {
    return `chief:${api.contest}:${model.live.clock.practice ? "practice:" : ""}${this.name}`;
  }

  get value() {
    return this.unsaved.get(this.key) ?? recall(this.key);
  }

  set value(value) {
    this.unsaved.set(this.key, remember(this.key, value) ? null : value);
    redraw();
  }
}
