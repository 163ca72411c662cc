// Steps the prize-giving on the hall display, and shows the chief whom to call next.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { errorText, formatNumber, language, words } from "../../shared/words.js";
import { closeDialog, dialogTitle, openDialog } from "../dialog.js";
import { Fetched } from "../fetched.js";
import { api, countdown, model, update } from "../model.js";
import { flag, oneOrAll } from "../rulings/fields.js";
import { button, card, labelled, note, whenFetched } from "../widgets.js";

const t = words("chief.prizes");

const CLICKER = {
  ...{ ArrowRight: "next", ArrowDown: "next", PageDown: "next" },
  ...{ ArrowLeft: "back", ArrowUp: "back", PageUp: "back" },
};
const WHOLE_TABLE = { top: 0, table: true };

const reveal = new Fetched(2000, { polls: true });
const stepping = { busy: false, error: null, failedAt: 0, top: "10" };

const path = () => `/reveal/controls?lang=${language()}`;

/** The server keeps the position, so a reload or a second console goes on from the same place. */
async function move(position) {
  if (stepping.busy || !position) return;
  // Or else a clicker's other keys, such as B for a blank screen, would choose a category.
  document.querySelector(".stepper select:focus")?.blur();
  update(stepping, { busy: true });
  try {
    await api.post("/reveal", position);
    reveal.put(path(), await api.get(path()));
    update(stepping, { busy: false, error: null });
  } catch (error) {
    update(stepping, { busy: false, error, failedAt: performance.now() });
  }
}

/** A presenter's clicker works wherever the focus is. A key held down gives nothing away. */
export function onClicker(event) {
  const step = CLICKER[event.key];
  if (event.repeat && event.target.closest(".stepper button")) event.preventDefault();
  if (!step || countdown.phase !== "final") return;
  if (event.key.startsWith("Arrow") && event.target.matches("input")) return;
  event.preventDefault();
  if (!event.repeat) move(reveal.at(path()).value?.[step]);
}

function placeList(places) {
  const line = ({ name, school, score }) =>
    h("li", h("div.what", h("strong", name), h("span.muted", school)), formatNumber(score));
  const [{ rank }] = places;
  return [rank && h("p.figure", t("place", { rank })), h("ul.items", places.map(line))];
}

function onScreen({ position: { top, table }, on_screen: places }) {
  if (table) return h("p.figure", t("table"));
  return places.length ? placeList(places) : h("p.muted", t(top === null ? "notBegun" : "curtain"));
}

function confirmWholeTable() {
  const show = () => {
    closeDialog();
    move(WHOLE_TABLE);
  };
  const body = () => h("div.body", dialogTitle(t("publish")), note("wait", t("spoils")));
  const footer = () =>
    h(
      "footer",
      button(t("cancel"), () => closeDialog()),
      button(t("publish"), show, { class: "danger" }),
    );
  openDialog(() => h("div", body(), footer()));
}

/** Choosing another category, site or room starts its prize-giving from the beginning. */
function whoseTurn({ categories, sites, rooms }, group) {
  const control = ({ name, control: draw }) =>
    draw(group[name], (value) => move({ ...group, [name]: value, top: null }));
  const fields = [
    ...oneOrAll("category", categories),
    ...oneOrAll("site", sites),
    ...oneOrAll("room", rooms),
    ...(group.room ? [flag("within_room")] : []),
  ];
  return h("div.fields", fields.map(control));
}

function startAtTheTop(group) {
  const onsubmit = (event) => {
    event.preventDefault();
    move({ ...group, top: Number(stepping.top) });
  };
  const oninput = (event) => update(stepping, { top: event.target.value });
  const field = {
    inputmode: "numeric",
    pattern: "[1-9][0-9]{0,3}",
    size: 4,
    required: true,
    value: stepping.top,
    oninput,
  };
  return h(
    "form.actions",
    { onsubmit },
    labelled(t("top"), h("input", field)),
    h("button", t("jump")),
  );
}

function controls(view) {
  const { position, next, back, next_rank: rank } = view;
  const { top: _, table: __, ...group } = position;
  const label = rank ? t("reveal", { rank }) : t(position.top === null ? "begin" : "showTable");
  // A double click must not give away the next place.
  const step = (to) => (event) => event.detail < 2 && move(to);
  const { error, failedAt } = stepping;
  return h(
    "div.stepper",
    { "aria-busy": stepping.busy },
    whoseTurn(view, group),
    h(
      "div.actions.steps",
      button([icon("left"), t("back")], step(back), { "aria-disabled": !back }),
      button([label, icon("right")], step(next), { class: "primary", "aria-disabled": !next }),
    ),
    error && !(error.passing && model.askedAt > failedAt) && note("bad", errorText(error)),
    h("p.muted", t("keys")),
    startAtTheTop(group),
    h(
      "div.actions",
      button(`${t("publish")}…`, confirmWholeTable),
      button(t("hide"), () => move({ ...group, top: null })),
    ),
    h("p.badge", { class: view.public && "wait" }, t(view.public ? "isPublic" : "isSecret")),
  );
}

export function prizesTab() {
  const hall = h("a", { href: "hall", target: "_blank" }, t("openHall"));
  if (countdown.phase !== "final") {
    return card(t("title"), h("p", t("help")), note("wait", t("notFinal")), hall);
  }
  return whenFetched(reveal.at(path()), (view) =>
    h(
      "div.columns",
      card(t("title"), h("p", t("help"), " ", hall), controls(view)),
      h(
        "div.stack",
        view.comes_next.length > 0 && card(t("comesNext"), placeList(view.comes_next)),
        card(t("onScreen"), onScreen(view)),
      ),
    ),
  );
}
