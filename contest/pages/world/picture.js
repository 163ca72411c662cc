// @ts-check
// Shows the server's drawing of a world: its map, its legend and its figures.

import { h, svg } from "../shared/dom.js";
import { formatNumber, words } from "../shared/words.js";
import { nameOf } from "./words.js";

/**
 * @typedef {import("api").Drawing} Drawing
 * @typedef {import("api").WorldView} WorldView
 * @typedef {{chosen?: number[][], onCell?: ((cell: number[]) => void) | false}} Picking
 */

const t = words("game");

const CELL = 100;
const IMAGES_KEPT = 64;

/** @type {Map<string, string>} The least recently used comes first. */
const addresses = new Map();

/**
 * As an image, a drawing can run no script. A browser shows an image's old picture until the new
 * one is ready, so nothing flickers.
 * @param {string} source
 * @param {string} alt
 */
function image(source, alt) {
  const src =
    addresses.get(source) ?? URL.createObjectURL(new Blob([source], { type: "image/svg+xml" }));
  addresses.delete(source);
  addresses.set(source, src);
  if (addresses.size > IMAGES_KEPT) {
    const [[oldest, address]] = addresses;
    addresses.delete(oldest);
    URL.revokeObjectURL(address);
  }
  return h("img", { src, alt, draggable: "false" });
}

/**
 * It is as large as its box allows. The `chosen` cells are framed, and `onCell` gets a tapped one.
 * @param {Drawing} drawing
 * @param {Picking} picking
 */
export function worldMap({ svg: source, rows, columns }, { chosen = [], onCell } = {}) {
  if (!source) return null;
  const viewBox = source.split('viewBox="', 2)[1].split('"', 1)[0];
  const [, , width, height] = viewBox.split(" ");
  const onclick = (/** @type {any} */ { clientX, clientY, currentTarget }) => {
    const toMap = currentTarget.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toMap);
    const [row, column] = [Math.ceil(y / CELL), Math.ceil(x / CELL)];
    if (onCell && row > 0 && row <= rows && column > 0 && column <= columns) onCell([row, column]);
  };
  const frames = chosen.map(([row, column]) =>
    svg("rect", { x: (column - 1) * CELL, y: (row - 1) * CELL, width: CELL, height: CELL }),
  );
  return h(
    "div.world-map",
    { style: { "--shape": `${width} / ${height}` } },
    image(source, t("map")),
    onCell && svg("svg", { viewBox, onclick }, frames),
  );
}

/** @param {Drawing} drawing */
export function legend({ legend: symbols }) {
  const key = t("key");
  const items = symbols.map((each) => h("li", image(each.svg, ""), nameOf("label", each.label)));
  return (key || items.length > 0) && h("ul.world-legend", key && h("li", key), items);
}

/** @param {Drawing} drawing */
export function figures({ figures: all }) {
  const items = all.map(({ label, value }) => {
    const shown = typeof value === "number" ? formatNumber(value) : value;
    return h("div", h("dt", nameOf("label", label)), h("dd", shown));
  });
  return items.length > 0 && h("dl.world-figures", items);
}

/** @param {WorldView} world */
export function failure({ failed }) {
  return failed && h("p.note.bad", t("noPicture"));
}

/**
 * The map with all that goes with it.
 * @param {WorldView} world
 * @param {Picking} [picking]
 */
export function picture(world, picking) {
  const { drawing } = world;
  return h(
    "div.world",
    { class: !drawing.svg && "no-map" },
    failure(world),
    worldMap(drawing, picking),
    h("div.world-notes", figures(drawing), legend(drawing)),
  );
}
