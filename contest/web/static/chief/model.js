// What the console knows, and the one way to have it drawn again.

import { Api } from "../shared/api.js";
import { Countdown } from "../shared/countdown.js";

const listeners = [];
let due = false;

export const api = Api.ofPage();
export const countdown = new Countdown(redraw);

export const model = {
  live: null, // The console view.
  setup: null,
  game: null, // The game's share of the console: see game.js.
  lost: null, // Why the stream is down.
  rulings: 0, // How many commands this page has had accepted.
  place: Object.fromEntries(new URLSearchParams(location.search)), // The tab, and its team.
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

/** The place is kept in the address, so that a reload comes back to it. */
export function goTo(place) {
  if (place.tab) scrollTo(0, 0);
  Object.assign(model.place, place);
  const query = new URLSearchParams(Object.entries(model.place).filter(([, value]) => value));
  history.replaceState(null, "", `?${query}${location.hash}`);
  redraw();
}

export function teamNumbered(number) {
  return model.setup.teams.find((team) => team.number === Number(number));
}
