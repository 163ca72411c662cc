// The rulings that are a few fields and nothing more. A field's name is the command's own.

import { words } from "../../shared/words.js";
import { desk, flag, numbers, reason, text, whole } from "./fields.js";
import { openRuling } from "./form.js";

const t = words("chief.rulings");

const optional = { optional: true };

const FIELDS = {
  undo: () => [reason(), flag("with_dependents")],
  overrule: () => [reason()],
  mark_reviewed: () => [reason()],
  adjust_score: () => [whole("points"), reason()],
  disqualify: () => [reason()],
  reinstate: () => [reason()],
  add_team: () => [
    whole("team"),
    text("name"),
    text("school", optional),
    text("category", optional),
  ],
  rename_team: () => [text("name"), reason(optional)],
  withdraw_team: () => [reason(optional)],
  move_teams: () => [numbers("teams"), desk("swapper", "drawer"), reason(optional)],
  move_problems: () => [numbers("problems"), desk("checker"), reason(optional)],
  correct_answer: () => [text("answer", { maxlength: 1000 }), reason(optional)],
  replace_key: () => [reason(optional)],
};
const DANGEROUS = ["undo", "disqualify", "withdraw_team", "replace_key"];

export function rulingName(type) {
  return t(type);
}

/** `given` are the command's fields that are settled already, and `about` says them in words. */
export function rule(type, given = {}, { about, ...options } = {}) {
  openRuling({
    title: about ? `${t(type)}: ${about}` : t(type),
    text: t(`${type}Help`),
    fields: FIELDS[type]?.(),
    command: (values) => ({ type, ...given, ...values }),
    danger: DANGEROUS.includes(type),
    ...options,
  });
}
