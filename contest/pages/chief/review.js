// The review list: what happened, how to settle it, and marking several items at once.

import { h } from "../shared/dom.js";
import { words } from "../shared/words.js";
import { countdown, goTo, model } from "./model.js";
import { enter, entryText } from "./rulings/entries.js";
import { rule, ruleButton } from "./rulings/simple.js";
import { checkCard, discardButton } from "./unchecked.js";
import { button, card, limited, note, Selection, teamLink, teamName } from "./widgets.js";

const t = words("chief.review");

const LISTED = 50;

const ticked = new Selection();

const isUnchecked = ({ kind }) => kind.startsWith("unchecked_");

/** Unchecked papers are left out: there are hundreds, and the closing tab lists them. */
export const reviewItems = () => model.live.review.filter((item) => !isUnchecked(item));

function itemText(item) {
  const entry = item.command && entryText(item.command);
  return t(item.kind, { ...item, entry, problems: item.problems?.join(", ") });
}

/** One record can be on the list for two reasons, and marking it settles both. */
function markReviewed(chosen) {
  const line = (item) => h("li", teamName(item.team), ": ", itemText(item));
  const seqs = [...new Set(chosen.map(({ seq }) => seq))];
  const items = reviewItems().filter(({ seq }) => seqs.includes(seq));
  rule("review_items", { seqs }, { more: () => h("ul.listed", items.map(line)) });
}

function actions(item) {
  const { seq, kind, team, problem } = item;
  const enterCheck = () => enter("check_answer", { team, problem, entered_late: true });
  return [
    model.game.reviewActions(item) || [
      kind === "late_refusal" && ruleButton("overrule", { seq }, { about: itemText(item) }),
      kind === "unconfirmed" && button(t("enterCheck"), enterCheck),
      kind === "card_difference" && button(t("checkAgain"), () => checkCard(team)),
      button(t("mark"), () => markReviewed([item])),
    ],
    kind.endsWith("_difference") && discardButton(team, seq),
  ];
}

export function reviewCard() {
  const items = reviewItems();
  const chosen = items.filter(({ seq }) => ticked.has(seq));
  const papers = countdown.isOver ? model.live.review.length - items.length : 0;
  const line = (item) =>
    h(
      "li",
      { "data-key": `${item.seq} ${item.kind}` },
      ticked.box([item.seq], itemText(item)),
      h("div.what.wide", teamLink(item.team, undefined, item.seq), h("span", itemText(item))),
      h("div.actions", actions(item)),
    );
  const shown = items.slice(0, LISTED).map(({ seq }) => seq);
  return card(
    t("title"),
    items.length > 1 &&
      h(
        "div.actions",
        h("label.flag", ticked.box(shown), t("tickAll")),
        button(t("markTicked", { count: chosen.length }), () => markReviewed(chosen), {
          disabled: !chosen.length,
        }),
      ),
    items.length > 0 && limited(items, LISTED, line),
    papers > 0 &&
      button(t("papers", { papers }), () => goTo({ tab: "closing" }), { class: "link" }),
    !items.length && !papers && note("good", t("none")),
  );
}
