// A team's timeline, newest first. The chosen line offers the corrections that fit it.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { deskName, words } from "../shared/words.js";
import { goTo } from "./model.js";
import { amend, entryTypes, isAmendable } from "./rulings/entries.js";
import { ruleButton, rulingName } from "./rulings/simple.js";
import { discardButton } from "./unchecked.js";
import { button, signed } from "./widgets.js";

const t = words("chief.team");

/** The command behind an entry, also where an amendment or an overruling made it. */
function commandOf(line, lines) {
  if (line.type === "overrule") return lines.find(({ seq }) => seq === line.command.seq)?.command;
  return line.command.command ?? line.command;
}

function corrections(line, lines) {
  const { seq, type, ok, stands, event } = line;
  const about = t("record", { seq });
  const more = () => h("blockquote", `${line.clock} ${line.text}`);
  const opens = (ruling) => ruleButton(ruling, { seq }, { about, more });
  const old = stands && commandOf(line, lines);
  return h(
    "div.actions",
    stands && opens("undo"),
    old &&
      isAmendable(old.type) &&
      button(`${rulingName("amend")}…`, () => amend(seq, old, event.entry ?? event, about)),
    !ok && !line.superseded_by && entryTypes().includes(type) && opens("overrule"),
    ["card_checked", "paper_checked"].includes(event.type) && discardButton(event.team, seq),
    button(t("moment"), () => goTo({ tab: "history", moment: seq, at: "" })),
  );
}

function markOf({ ok, stands, superseded_by: supersededBy, event }) {
  if (!ok) return "stop";
  if (supersededBy) return "undo";
  if (!stands) return "flag";
  return (event.entry ?? event).correct === false ? "cross" : "tick";
}

export function timeline(lines, chosen) {
  const item = (line) => {
    const { seq, clock, by, text, points } = line;
    const summary = [
      icon(markOf(line)),
      h("span.when", clock),
      h(
        "span.what",
        h("span", text),
        h("small.muted", by !== "clock" && `${deskName(by)} · `, t("record", { seq })),
      ),
      points !== 0 && h("strong", signed(points)),
    ];
    const toggle = () => goTo({ seq: seq === chosen ? "" : seq });
    return h(
      "li",
      { "data-key": seq, "data-mark": markOf(line) },
      button(summary, toggle, { class: "line", "aria-expanded": seq === chosen }),
      seq === chosen && corrections(line, lines),
    );
  };
  return h("ol.timeline", lines.map(item).reverse());
}
