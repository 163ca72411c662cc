// The rulings that are a few fields and nothing more. Their forms come from their structs.

import { words } from "../../shared/words.js";
import { model } from "../model.js";
import { button } from "../widgets.js";
import { fieldOf } from "./fields.js";
import { openRuling } from "./form.js";
import STRUCTS from "./structs.js"; // The server makes it from the commands and rulings.

const t = words("chief.rulings");

const DANGEROUS = ["undo", "disqualify", "withdraw_teams", "replace_key", "end_practice"];

export const rulingName = (type) => t(type);

function fieldsOf(type, given) {
  return STRUCTS[model.setup.game][type].filter(({ name }) => !(name in given)).map(fieldOf);
}

/**
 * `given` are the ruling's fields that are settled already, and `about` says them in words.
 * `name` picks other words than its type's. The other options are those of `openRuling`.
 */
export function rule(type, given = {}, { about, name = type, ...options } = {}) {
  openRuling({
    title: about ? `${t(name)}: ${about}` : t(name),
    text: t(`${name}Help`),
    fields: options.fields ?? fieldsOf(type, given),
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
