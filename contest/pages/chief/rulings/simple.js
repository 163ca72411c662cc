// The rulings that are a few fields and nothing more. A field's name is the ruling's own.

import { words } from "../../shared/words.js";
import { button } from "../widgets.js";
import { desk, flag, numbers, reason, whole } from "./fields.js";
import { openRuling } from "./form.js";

const t = words("chief.rulings");

const optional = { optional: true };
const withReason = () => [reason()];
const withOptionalReason = () => [reason(optional)];

const FIELDS = {
  undo: () => [reason(), flag("with_dependents")],
  overrule: withReason,
  review_items: withReason,
  mark_seen: withOptionalReason,
  adjust_score: () => [whole("points"), reason()],
  disqualify: withReason,
  reinstate: withReason,
  withdraw_teams: withOptionalReason,
  reassign_teams: () => [numbers("teams"), desk("swapper", "drawer"), reason(optional)],
  move_problems: () => [numbers("problems"), desk("checker"), reason(optional)],
  void_problem: () => [reason(), flag("award")],
  unvoid_problem: withReason,
  replace_key: withOptionalReason,
  reopen: withOptionalReason,
  thaw: withOptionalReason,
};
const DANGEROUS = ["undo", "disqualify", "withdraw_teams", "replace_key", "end_practice"];

export const rulingName = (type) => t(type);

/**
 * `given` are the ruling's fields that are settled already, and `about` says them in words.
 * `name` picks other words than its type's. The other options are those of `openRuling`.
 */
export function rule(type, given = {}, { about, name = type, ...options } = {}) {
  openRuling({
    title: about ? `${t(name)}: ${about}` : t(name),
    text: t(`${name}Help`),
    fields: FIELDS[type]?.() ?? [],
    ruling: (values) => ({ type, ...given, ...values }),
    danger: DANGEROUS.includes(type),
    ...options,
  });
}

/** A button that opens a ruling. */
export function ruleButton(type, given, options = {}) {
  const name = options.name ?? type;
  return button(`${t(name)}…`, () => rule(type, given, options), { "data-key": name });
}
