// A team's score in parts, from its explanation: the game's, and the chief's adjustments.

import { h } from "../shared/dom.js";
import { formatNumber, words } from "../shared/words.js";
import { model } from "./model.js";
import { signed } from "./widgets.js";

const t = words("chief.team");

export const scorePart = (text, points) => h("li", h("span", text), h("span", points));

/** `options` go to the game's boards. */
export function scoreParts(explanation, options) {
  const { adjustments, score, world } = explanation;
  const solved = Object.entries(explanation.problems);
  const played = adjustments.reduce((rest, { event }) => rest - event.points, score);
  return [
    model.game.boards(explanation, options),
    h(
      "ul.parts.sum",
      solved.map(([problem, points]) => scorePart(t("problem", { problem }), points)),
      world?.parts.map(({ text, points }) => scorePart(text, formatNumber(points))),
      !solved.length && !world && scorePart(t("played"), formatNumber(played)),
      adjustments.map(({ text, event }) => scorePart(text, signed(event.points))),
      scorePart(t("total"), formatNumber(score)),
    ),
  ];
}
