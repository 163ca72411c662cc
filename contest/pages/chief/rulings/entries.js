// A check, a swap or a move of the game, typed in by the chief: a new one, or an amendment.

import { vouchName, words } from "../../shared/words.js";
import { model } from "../model.js";
import { choice, flag, reason, text, whole } from "./fields.js";
import { openRuling } from "./form.js";

const t = words("chief.rulings");
const entryWords = words("chief.entry");

const VOUCHES = ["on_paper", "its_turn", "queued_in_time", "entered_late"];
const either = (name, yes, no) =>
  choice(name, [
    [true, t(yes)],
    [false, t(no)],
  ]);

const FORMS = {
  check_answer: {
    fields: () => [
      whole("problem"),
      either("correct", "right", "wrong"),
      text("answer", { optional: true, maxlength: 1000 }),
    ],
  },
  swap_problem: {
    fields: () => [
      whole("problem"),
      either("solved", "solved", "givenUp"),
      whole("handed", { optional: true }),
    ],
  },
};

const forms = () => ({ ...FORMS, ...model.game.moves });
const vouchFlag = (vouch) => flag(vouch, vouchName(vouch));

export const entryTypes = () => Object.keys(forms());
export const isAmendable = (type) => forms()[type].fields().length > 0;

/** An entry's command in a few words. */
export function entryText(command) {
  if (command.correct === false) return entryWords("wrongCheck", command);
  return entryWords(command.solved === false ? "giveUp" : command.type, model.game.worded(command));
}

export function enter(type, initial) {
  const form = forms()[type];
  const ruling = (values) => {
    const own = Object.entries(values).filter(([name]) => !VOUCHES.includes(name));
    return { type, ...Object.fromEntries(own), vouch: VOUCHES.filter((vouch) => values[vouch]) };
  };
  openRuling({
    title: t(type),
    text: t("enterHelp"),
    fields: [whole("team"), ...form.fields(), ...VOUCHES.map(vouchFlag)],
    initial: { ...form.initial, ...initial },
    ruling,
    more: form.picture,
  });
}

/** `old` is the entry's command, and `event` what it did. The server keeps what is not changed. */
export function amend(seq, old, event, about) {
  const form = forms()[old.type];
  const ruling = ({ reason: why, on_paper: onPaper, ...values }) => {
    const changed = Object.entries(values).filter(([name, value]) => value !== old[name]);
    const changes = Object.fromEntries(changed.map(([name, value]) => [name, value ?? null]));
    return { type: "amend_entry", seq, changes, on_paper: onPaper, reason: why };
  };
  openRuling({
    title: `${t("amend")}: ${about}`,
    text: t("amendHelp"),
    fields: [whole("team"), ...form.fields(), vouchFlag("on_paper"), reason()],
    initial: old,
    ruling,
    more: (dialog) => form.picture?.(dialog, event),
  });
}
