// The page's language, and its words. `contest/words/` has the catalogue and describes its syntax.

import CATALOGUE from "./catalogue.js"; // The server makes it from the TOML files.
import { h } from "./dom.js";
import { recall, remember } from "./storage.js";

const LANGUAGES = Object.keys(CATALOGUE);
const listeners = [];
let game = "";
let places = new Map();

const settingOf = (language, name) => CATALOGUE[language].texts[`language.${name}`];
const browserTag = navigator.language.split("-")[0];

let current = [
  new URLSearchParams(location.search).get("lang"),
  recall("language"),
  LANGUAGES.find((each) => settingOf(each, "browser_tags").includes(browserTag)),
  "en",
].find((each) => LANGUAGES.includes(each));
document.documentElement.lang = current;

/** From `?lang=`, else as last chosen, else the browser's. */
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

/** Each language as `[code, name]`, the page's own first. */
export function languageChoices() {
  const at = LANGUAGES.indexOf(current);
  const codes = [...LANGUAGES.slice(at), ...LANGUAGES.slice(0, at)];
  return codes.map((code) => [code, settingOf(code, "name")]);
}

export function languageSwitch() {
  const [next] = languageChoices()[1];
  const props = { type: "button", lang: next, "aria-label": settingOf(next, "switchTo") };
  return h("button.language", { ...props, onclick: () => setLanguage(next) }, next.toUpperCase());
}

/** From now on, this game's own wording of a sentence wins over the core's. */
export function useGame(name) {
  game = name;
}

function textOf(key) {
  const { texts, games } = CATALOGUE[current];
  return games[game]?.[key] ?? texts[key];
}

export const hasWords = (key) => textOf(key) !== undefined;

/** Makes `t(name, values)` for one section of the catalogue. */
export function words(section) {
  return (name, values = {}) => {
    const text = textOf(`${section}.${name}`);
    if (text === undefined) throw new Error(`The catalogue has no ${section}.${name}`);
    return text.replace(/{(\w+)(?::(\w+)|\|([^}]*))?}/g, (_, blank, style, forms) =>
      filled(values[blank], style, forms),
    );
  };
}

function filled(value, style, forms) {
  if (forms !== undefined) return formFor(value, "plural_rules", forms.split("|"));
  if (style === "number") return formatNumber(value);
  if (style === "signed") return value < 0 ? value : `+${value}`;
  if (style !== "ordinal") return value;
  return value + formFor(value, "ordinal_rules", settingOf(current, "ordinal_endings"));
}

function formFor(number, rules, forms) {
  const matches = (rule) => new RegExp(`^(?:${rule})$`).test(Math.abs(number));
  return forms[settingOf(current, rules).findIndex(matches)] ?? forms[forms.length - 1];
}

export const phaseName = words("phase");
export const vouchName = words("vouch");
const roleName = words("role");

/** From now on, desks are named as their rooms know them. `rooms` are the set-up's. */
export function useRooms(rooms) {
  const placesIn = ({ room, lead, desks }) =>
    [lead, ...desks].map((desk) => {
      const alike = desks.filter((other) => other.startsWith(`${desk.split("-")[0]}-`));
      return [desk, { room, number: alike.indexOf(desk) + 1 }];
    });
  places = new Map((rooms ?? []).flatMap(placesIn));
}

/** "checker-5" as "Checker 5", or with rooms as "M2, checker 2". */
export function deskName(desk) {
  const [role, id] = desk.split(/[-@]/);
  const place = places.get(desk);
  const number = place ? place.number : !desk.includes("@") && id;
  const name = number ? `${roleName(role)} ${number}` : roleName(role);
  return place ? `${place.room}, ${name.toLocaleLowerCase(current)}` : name;
}

/** The words for a refused outcome or an error. Its `message` is for programs, and never shown. */
export function errorText({ code, reason, values }) {
  const key = [`error.${reason}`, `refusal.${code}`, `error.${code}`].find(hasWords);
  const [section, name] = (key ?? "error.unknown").split(".");
  const field = hasWords(`field.${values?.field}`) && { field: words("field")(values.field) };
  return words(section)(name, { code, ...values, ...field });
}

export const refusalText = errorText;

export function formatNumber(number) {
  return number.toLocaleString(current);
}

/** The time of day of a record's `time`. */
export function formatTime(time) {
  return new Date(time).toLocaleTimeString(current, { hourCycle: "h23" });
}
