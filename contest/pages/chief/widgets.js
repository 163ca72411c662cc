// The small things that every tab is made of.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { button, card } from "../shared/widgets.js";
import { errorText, formatNumber, words } from "../shared/words.js";
import { api, goTo, model, redraw, teamNumbered } from "./model.js";
import { announceFailure } from "./toast.js";

const t = words("chief.shell");

const TEAMS_NAMED = 40;
const NOTE_ICONS = { good: "tick", bad: "stop", wait: "warning" };

export { button, card };

export function note(tone, ...content) {
  const props = { class: tone, role: tone === "bad" ? "alert" : "status" };
  return h("div.note", props, icon(NOTE_ICONS[tone]), h("div", content));
}

export function labelled(label, control) {
  return h("label.field", h("span", label), control);
}

export function table(headings, rows, props = {}) {
  const head = h(
    "tr",
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("div.scrolls", h("table", props, h("thead", head), h("tbody", rows)));
}

/** A fetched answer as `show(value)`, or else as what stands in its way. */
export function whenFetched({ value, error }, show) {
  return [
    error && note("bad", errorText(error)),
    value ? show(value) : !error && h("p.muted", { role: "status" }, t("loading")),
  ];
}

/** Calls `action` with a team's view, fresh from the server. */
export function withTeam(number, action) {
  api.get(`/teams/${number}`).then(action, announceFailure);
}

/** What has become of a `Sender`'s ruling, if it is not recorded. */
export function sendingNote({ error, busy }) {
  if (!error) return null;
  return note("bad", errorText(error), error.passing && ` ${t(busy ? "retrying" : "gaveUp")}`);
}

/** A list of the first items, each drawn by `line`, and how many more there are. */
export function limited(items, limit, line) {
  const left = items.length - limit;
  return [
    h("ul.items", items.slice(0, limit).map(line)),
    left > 0 && h("p.muted", t("more", { left })),
  ];
}

/** The keys that the chief has ticked. */
export class Selection extends Set {
  set(keys, isTicked) {
    for (const key of keys) this[isTicked ? "add" : "delete"](key);
    redraw();
  }

  /** One checkbox for all these keys. */
  box(keys, label) {
    const checked = keys.length > 0 && keys.every((key) => this.has(key));
    return checkbox(label, checked, (isTicked) => this.set(keys, isTicked));
  }
}

export function checkbox(label, checked, set, disabled) {
  const onchange = (event) => set(event.target.checked);
  return h("input", { type: "checkbox", "aria-label": label, checked, disabled, onchange });
}

export function teamName(number, name = teamNumbered(number)?.name) {
  return [h("span.muted", `#${number}\u00a0`), h("bdi", name)];
}

/** `seq` is the line of its timeline to open at. */
export function teamLink(number, name, seq = "") {
  const open = () => goTo({ tab: "team", team: number, seq });
  return button(teamName(number, name), open, { class: "link" });
}

export function teamList(numbers) {
  return h(
    "ul.listed",
    numbers.map((number) => h("li", teamName(number))),
  );
}

/** Teams within a sentence: a few by name, and many by number. */
export function teamsText(numbers) {
  const named = (number) => `#${number}\u00a0${teamNumbered(number)?.name ?? ""}`.trim();
  const listed = numbers.slice(0, TEAMS_NAMED).map(numbers.length > 3 ? (n) => `#${n}` : named);
  const left = numbers.length - listed.length;
  return listed.join(", ") + (left > 0 ? ` ${t("more", { left })}` : "");
}

/** Chooses the team that the team, history and plots tabs are about. */
export function teamPicker() {
  const option = ({ number, name }) => h("option", { value: number }, `${number} ${name}`);
  const props = {
    value: model.place.team ?? "",
    onchange: (e) => goTo({ team: e.target.value, seq: "" }),
  };
  const options = [h("option", { value: "" }, t("chooseTeam")), model.setup.teams.map(option)];
  return labelled(t("team"), h("select", props, options));
}

export function rankText(rank) {
  return rank ? `${rank}.` : "–";
}

export function signed(number) {
  return `${number < 0 ? "−" : "+"}${formatNumber(Math.abs(number))}`;
}
