// A check, a swap or a move of the game, typed in by the chief: a new one, or an amendment.

import { vouchName, words } from "../../shared/words.js";
import { model } from "../model.js";
import { choice, flag, reason, text, whole } from "./fields.js";
import { openRuling } from "./form.js";

const t = words("chief.rulings");

const VOUCHES = ["on_paper", "its_turn", "queued_in_time", "entered_late"];
const optional = { optional: true };
const either = (name, yes, no) =>
  choice(name, [
    [true, t(yes)],
    [false, t(no)],
  ]);

const FIELDS = {
  check_answer: () => [
    whole("problem"),
    either("correct", "right", "wrong"),
    text("answer", { optional: true, maxlength: 1000 }),
  ],
  swap_problem: () => [
    whole("problem"),
    either("solved", "solved", "givenUp"),
    whole("handed", optional),
  ],
};

export const entryTypes = () => [...Object.keys(FIELDS), ...Object.keys(model.game.moves)];
const formOf = (type) => model.game.moves[type] ?? { fields: FIELDS[type] };
export const isAmendable = (type) => formOf(type).fields().length > 0;

function fieldsOf(type, vouches) {
  return [
    whole("team"),
    ...formOf(type).fields(),
    ...vouches.map((each) => flag(each, vouchName(each))),
  ];
}

function entryOf(type, values) {
  const own = Object.entries(values).filter(([name]) => ![...VOUCHES, "reason"].includes(name));
  return { type, ...Object.fromEntries(own), vouch: VOUCHES.filter((vouch) => values[vouch]) };
}

export function enter(type, initial) {
  openRuling({
    title: t(type),
    text: t("enterHelp"),
    fields: fieldsOf(type, VOUCHES),
    initial: { ...formOf(type).initial, ...initial },
    command: (values) => entryOf(type, values),
    more: formOf(type).picture,
  });
}

/** `old` is the entry's command, and `event` what it did. */
export function amend(seq, old, event, about) {
  openRuling({
    title: `${t("amend")}: ${about}`,
    text: t("amendHelp"),
    fields: [...fieldsOf(old.type, ["on_paper"]), reason()],
    initial: { ...old, on_paper: old.vouch?.includes("on_paper") },
    command: (values) => ({
      type: "amend",
      seq,
      command: entryOf(old.type, values),
      reason: values.reason,
    }),
    more: (form) => formOf(old.type).picture?.(form, event),
  });
}
