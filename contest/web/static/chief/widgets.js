// The small things that every tab is made of.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { errorText, formatNumber, words } from "../shared/words.js";
import { goTo, model, teamNumbered } from "./model.js";

const t = words("chief.shell");

const NOTE_ICONS = { good: "tick", bad: "stop", wait: "warning" };

export function card(title, ...content) {
  return h("section.card", { "aria-label": title }, h("h2", title), content);
}

export function note(tone, ...content) {
  const props = { class: tone, role: tone === "bad" ? "alert" : "status" };
  return h("div.note", props, icon(NOTE_ICONS[tone]), h("div", content));
}

export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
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

/** `seq` is the line of its timeline to open at. */
export function teamLink(number, name = teamNumbered(number)?.name, seq = "") {
  const label = [h("span.muted", `#${number} `), h("bdi", name)];
  return button(label, () => goTo({ tab: "team", team: number, seq }), { class: "link" });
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

/** Folds case and accents, so that "zizaly" finds "Žížaly". */
export function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
