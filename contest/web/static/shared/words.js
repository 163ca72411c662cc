// The page's language, and the words that all pages share.

import { h } from "./dom.js";
import { REFUSALS } from "./refusals.js"; // The server makes it from events/refusals.py.
import { recall, remember } from "./storage.js";

const LANGUAGES = ["en", "cs"];
const listeners = [];

let current = [
  new URLSearchParams(location.search).get("lang"),
  recall("language"),
  /^(cs|sk)/.test(navigator.language) ? "cs" : "en",
].find((each) => LANGUAGES.includes(each));
document.documentElement.lang = current;

/** "en" or "cs": from `?lang=`, else as last chosen, else the browser's. */
export function language() {
  return current;
}

export function setLanguage(chosen) {
  current = chosen;
  document.documentElement.lang = chosen;
  remember("language", chosen);
  for (const listener of listeners) listener();
}

export function onLanguage(listener) {
  listeners.push(listener);
}

/**
 * Makes `t(key, values)` from a table of `key: [English, Czech]`. In a text, `{name}` is a value,
 * and `{name|one|few|many}` is the form that goes with that number (English needs two forms).
 */
export function words(table) {
  return (key, values = {}) =>
    table[key][LANGUAGES.indexOf(current)].replace(/{(\w+)(?:\|([^}]*))?}/g, (_, name, forms) =>
      forms === undefined ? values[name] : formFor(values[name], forms.split("|")),
    );
}

function formFor(count, forms) {
  if (count === 1) return forms[0];
  return count >= 2 && count <= 4 ? forms[1] : forms[forms.length - 1];
}

const t = words({
  chief: ["Chief", "Hlavní organizátor"],
  checker: ["Checker", "Opravovatel"],
  swapper: ["Swapper", "Měnič"],
  drawer: ["Drawer", "Kreslič"],
  ready: ["Not started", "Před startem"],
  running: ["In play", "Hraje se"],
  paused: ["Paused", "Pauza"],
  last_call: ["Last call", "Poslední návštěvy"],
  closed: ["Closed", "Uzavřeno"],
  final: ["Final", "Konečné výsledky"],
  its_turn: ["It is their turn", "Jsou na řadě"],
  queued_in_time: ["They queued in time", "Stáli ve frontě včas"],
  on_paper: ["The paper shows it", "Na papíře to je"],
  entered_late: ["Entered late", "Zapsáno dodatečně"],
  otherLanguage: ["Přepnout do češtiny", "Switch to English"],
});

export const phaseName = (phase) => t(phase);
export const vouchName = (vouch) => t(vouch);

/** "checker-2" as "Checker 2". */
export function deskName(desk) {
  const [role, number] = desk.split("-");
  return number ? `${t(role)} ${number}` : t(role);
}

/** The words for a refused outcome, or for anything else with a `code` and a `message`. */
export function refusalText({ code, message }) {
  return REFUSALS[code]?.[current] ?? message;
}

export function formatNumber(number) {
  return number.toLocaleString(current);
}

/** The time of day of a record's `time`. */
export function formatTime(time) {
  return new Date(time).toLocaleTimeString(current, { hourCycle: "h23" });
}

export function languageSwitch() {
  const other = current === "en" ? "cs" : "en";
  const props = { type: "button", lang: other, "aria-label": t("otherLanguage") };
  return h("button.language", { ...props, onclick: () => setLanguage(other) }, other.toUpperCase());
}
