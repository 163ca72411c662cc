// Steps the prize-giving on the hall display, and shows the chief whom to call next.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { errorText, formatNumber, words } from "../../shared/words.js";
import { closeDialog, dialogTitle, openDialog } from "../dialog.js";
import { Fetched } from "../fetched.js";
import { api, countdown, model, redraw, teamNumbered } from "../model.js";
import { button, card, labelled, note, whenFetched } from "../widgets.js";

const t = words("chief.prizes");

const NAMED = 6;
const reveal = new Fetched(2000, { polls: true });
const stepping = { busy: false, trouble: null, top: "10" };

/** The ranks that teams hold, best first. Tied teams make one step. */
function ranks() {
  return [...new Set(model.live.standings.map((row) => row.rank).filter(Boolean))];
}

/** The position one step on, and one step back. Either is undefined at its end. */
function neighbours({ top, table }) {
  const all = ranks();
  if (top === null) return { next: { top: all[all.length - 1] ?? 0 } };
  if (table) return { back: { top: 0 } };
  const secret = all.filter((rank) => rank <= top).pop();
  const shown = all.find((rank) => rank > top);
  return {
    secret,
    next: secret ? { top: secret - 1 } : { top: 0, table: true },
    back: { top: shown ?? null },
  };
}

async function move(position) {
  if (stepping.busy || !position) return;
  stepping.busy = true;
  try {
    reveal.put("/reveal", await api.post("/reveal", position));
    stepping.trouble = null;
  } catch (error) {
    stepping.trouble = errorText(error);
  }
  stepping.busy = false;
  redraw();
}

function group(rank, rows) {
  const line = ({ team, name, score }) =>
    h(
      "li",
      h("div.what", h("strong", name), h("span.muted", teamNumbered(team)?.school)),
      formatNumber(score),
    );
  const teams = rows.filter((row) => row.rank === rank);
  return [
    h("p.figure", t("place", { rank })),
    h("ul.items", teams.slice(0, NAMED).map(line)),
    teams.length > NAMED && h("p.muted", t("andMore", { count: teams.length - NAMED })),
  ];
}

function onScreen({ top, table, places }) {
  if (table) return h("p.figure", t("table"));
  return places.length
    ? group(places[0].rank, places)
    : h("p.muted", t(top === null ? "notBegun" : "curtain"));
}

function confirmTable() {
  const show = () => {
    closeDialog();
    move({ top: 0, table: true });
  };
  const footer = () =>
    h(
      "footer",
      button(t("cancel"), () => closeDialog()),
      button(t("showTable"), show, { class: "danger" }),
    );
  openDialog(() => h("div", dialogTitle(t("showTable")), note("wait", t("spoils")), footer()));
}

function controls(view) {
  const { next, back, secret } = neighbours(view);
  const nextLabel =
    view.top === null ? t("begin") : secret ? t("reveal", { rank: secret }) : t("showTable");
  // A double click, or a key held down, must not give away the next place.
  const step = (position) => (event) => event.detail < 2 && move(position);
  const onkeydown = (event) => {
    if (event.target.matches("input")) return;
    const steps = { ArrowRight: next, PageDown: next, ArrowLeft: back, PageUp: back };
    if (event.repeat || event.key in steps) event.preventDefault();
    if (!event.repeat) move(steps[event.key]);
  };
  const jump = (event) => {
    event.preventDefault();
    move({ top: Number(stepping.top) });
  };
  const oninput = (event) => Object.assign(stepping, { top: event.target.value });
  const topField = {
    type: "number",
    min: 1,
    max: 9999,
    required: true,
    value: stepping.top,
    oninput,
  };
  return h(
    "div.stepper",
    { onkeydown },
    h(
      "div.actions",
      button([icon("left"), t("back")], step(back), { "aria-disabled": !back }),
      button([nextLabel, icon("right")], step(next), { class: "primary", "aria-disabled": !next }),
    ),
    h("p.muted", t("keys")),
    h(
      "form.actions",
      { onsubmit: jump },
      labelled(t("top"), h("input", topField)),
      h("button", t("jump")),
    ),
    h(
      "div.actions",
      button(`${t("skip")}…`, confirmTable),
      button(t("hide"), () => move({ top: null })),
    ),
    stepping.trouble && note("bad", stepping.trouble),
  );
}

export function prizesTab() {
  const hall = h("a", { href: "hall", target: "_blank" }, t("openHall"));
  if (countdown.phase !== "final")
    return card(t("title"), h("p", t("help")), note("wait", t("notFinal")), hall);
  return whenFetched(reveal.at("/reveal"), (view) => {
    const { secret } = neighbours(view);
    return h(
      "div.columns",
      card(t("title"), h("p", t("help"), " ", hall), controls(view)),
      h(
        "div.stack",
        card(t("onScreen"), onScreen(view)),
        secret && card(t("comesNext"), group(secret, model.live.standings)),
      ),
    );
  });
}
