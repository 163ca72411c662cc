// @ts-check
// A world on the projector: live beside the clock, and a winner's play at the prize-giving.

import { formatDuration } from "../shared/countdown.js";
import { h } from "../shared/dom.js";
import { words } from "../shared/words.js";
import { figures, picture, worldMap } from "./picture.js";

/** @typedef {{time_ms: number, drawing: import("./picture.js").Drawing}} Frame */

const t = words("hall");

/**
 * `standings(columns)` draws them, where they are on. With nothing to picture, they take its place.
 * @param {import("./picture.js").WorldView} world
 * @param {{clock: Element, elapsedMs: number, standings: ((columns: number) => Element) | null}} beside
 */
export function liveWorld(world, { clock, elapsedMs, standings }) {
  const { round, rounds, next_round_ms: nextMs, drawing, failed } = world;
  const hasPicture = Boolean(drawing.svg) || drawing.figures.length > 0 || failed;
  const nextRound =
    nextMs !== null &&
    h(
      "p.next-round",
      h("span", t("nextRound", { round: round + 1, rounds })),
      h("strong", formatDuration(Math.max(0, nextMs - elapsedMs))),
    );
  return h(
    "div.live",
    hasPicture ? picture(world) : standings?.(2),
    h("aside", h("div.timing", clock, nextRound), hasPicture && standings?.(1)),
  );
}

/**
 * The last of the frames `shown`, which are the first of `frames`.
 * @param {Frame[]} frames
 * @param {Frame[]} shown
 */
export function fillingBoard(frames, shown) {
  const { time_ms: timeMs, drawing } = frames[Math.max(0, shown.length - 1)];
  return h(
    "div.world",
    { class: !drawing.svg && "no-map" },
    worldMap(drawing),
    h("div.world-notes", h("span.played", formatDuration(timeMs)), figures(drawing)),
  );
}
