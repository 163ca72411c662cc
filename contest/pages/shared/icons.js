// Line drawings on a 24 × 24 grid, so that no meaning rests on colour or on a phone's fonts.

import { svg } from "./dom.js";

const PATHS = {
  tick: "M4 13l5 5L20 6",
  cross: "M6 6l12 12M18 6L6 18",
  stop: "M8 2h8l6 6v8l-6 6H8l-6-6V8zM7.5 12h9",
  warning: "M12 3l10 18H2zM12 10v5M12 18v.1",
  waiting: "M6 3h12M6 21h12M7 3c0 6 10 12 10 18M17 3c0 6-10 12-10 18",
  offline: "M2 9c6-5 14-5 20 0M6 13.5c4-3 8-3 12 0M12 19v.1M4 3l16 18",
  turn: "M20 4v6h-6M20 10a8.2 8.2 0 1 0-.5 6",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  erase: "M9 5h12v14H9l-7-7zM12 9.5l5 5M17 9.5l-5 5",
  plus: "M12 5v14M5 12h14",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  list: "M9 6h12M9 12h12M9 18h12M4 6v.1M4 12v.1M4 18v.1",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zM15.5 13a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0",
  keypad: "M5 5v.1M12 5v.1M19 5v.1M5 12v.1M12 12v.1M19 12v.1M5 19v.1M12 19v.1M19 19v.1",
  flag: "M5 22V3h14l-3 5 3 5H5",
  hand: "M7 14V6M11 11V3M15 11V4M19 7v8a7 7 0 0 1-13 3.5L3 13",
  key: "M11 13L21 3M17 7l3 3M12 16a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  sound: "M3 9h4l5-4v14l-5-4H3zM16 9c2 2 2 4 0 6M19 6c4 4 4 8 0 12",
  muted: "M3 9h4l5-4v14l-5-4H3zM16 9l6 6M22 9l-6 6",
};

export function icon(name) {
  const props = { viewBox: "0 0 24 24", "aria-hidden": true, "data-icon": name };
  return svg("svg.icon", props, svg("path", { d: PATHS[name] }));
}
