// The teams room by room, as a check-in list, and the changes that a day brings.

import { CheckIn } from "../../shared/check-in.js";
import { h } from "../../shared/dom.js";
import { recall, remember } from "../../shared/storage.js";
import { deskName, errorText, words } from "../../shared/words.js";
import { api, countdown, model, redraw } from "../model.js";
import { desksOf, hasRooms, roomNames } from "../rooms.js";
import { ruleButton } from "../rulings/simple.js";
import { addTeam, bringBackButton, editTeam, withdrawNoShows } from "../rulings/teams.js";
import { unrankedBadge } from "../standings.js";
import { button, card, checkbox, note, teamLink, teamsText } from "../widgets.js";

const t = words("chief.teams");

const checkIn = new CheckIn(api, redraw);
const tick = (numbers, isHere) => checkIn.set(numbers, isHere);
const numbersOf = (teams) => teams.map(({ team }) => team.number);

/** Where the second release kept the ticks: in the browser. */
const KEPT_AS = ["", "practice:"].map((when) => `chief:${api.contest}:${when}check-in`);

/** Each team of a room, or of all, with whether it is `withdrawn` or `here`. */
function attendance(room) {
  const { here } = checkIn.read(model.live);
  const rows = new Map(model.live.standings.map((row) => [row.team, row]));
  const own = model.setup.teams.filter((team) => !room || team.room === room);
  return own.map((team) => {
    const row = rows.get(team.number);
    const played = model.live.attendance.played.includes(team.number);
    return { team, row, played, withdrawn: !row, here: here.has(team.number) };
  });
}

const missingIn = (room) => attendance(room).filter(({ here, withdrawn }) => !here && !withdrawn);

/** Until somebody in a room is ticked, its list is not in use, and it has no no-shows. */
function noShowsIn(room) {
  const present = attendance(room).filter(({ here, withdrawn }) => here && !withdrawn);
  const inUse = new Set(present.map(({ team }) => team.room));
  return numbersOf(missingIn(room).filter(({ team }) => inUse.has(team.room)));
}

function keptTicks() {
  const kept = KEPT_AS.flatMap((name) => recall(name) ?? []);
  return kept.length ? numbersOf(missingIn()).filter((number) => kept.includes(number)) : [];
}

/** They are offered and not sent, since they may be from another contest with this id. */
function keptTicksNote(teams) {
  const forget = () => {
    for (const name of KEPT_AS) remember(name, null);
    redraw();
  };
  const save = async () => (await tick(teams, true)) && forget();
  const actions = h("div.actions", button(t("saveKept"), save), button(t("forgetKept"), forget));
  return teams.length > 0 && note("wait", t("kept", { teams: teamsText(teams) }), actions);
}

function teamLine({ team, row, played, withdrawn, here }) {
  const { number, name, school, category, swapper, drawer } = team;
  const desks = [swapper, drawer].filter(Boolean).map(deskName);
  const badge = withdrawn ? h("span.badge.wait", t("withdrawn")) : unrankedBadge(row);
  const set = (isHere) => tick([number], isHere);
  return h(
    "li",
    { "data-key": number },
    checkbox(
      t("isHere", { name }),
      here && !withdrawn,
      set,
      played || withdrawn || countdown.phase === "final",
    ),
    h(
      "div.what",
      h("span", teamLink(number, name), " ", badge),
      h("small.muted", [school, category, ...desks].filter(Boolean).join(" · ")),
    ),
    withdrawn ? bringBackButton(number, name) : button(t("edit"), () => editTeam(team)),
  );
}

function summary(room, mayWithdraw) {
  const count = attendance(room).filter(({ withdrawn }) => !withdrawn).length;
  const [missing, noShows] = [numbersOf(missingIn(room)), noShowsIn(room)];
  return [
    h("strong.wide", t("here", { here: count - missing.length, count })),
    missing.length > 0 && button(t("tickAll"), () => tick(missing, true)),
    mayWithdraw &&
      noShows.length > 0 &&
      button(t("withdraw", { count: noShows.length }), () =>
        withdrawNoShows(() => noShowsIn(room)),
      ),
  ];
}

export function teamsTab() {
  const { unsaved, error } = checkIn.read(model.live);
  const kept = keptTicks();
  const mayWithdraw = !kept.length;
  const roomCard = (room) =>
    card(
      room || t("title"),
      h("div.actions", summary(room, mayWithdraw)),
      h("ul.items", attendance(room).map(teamLine)),
    );
  return [
    h(
      "div.actions",
      h("p.muted.wide", t("help")),
      button(t("add"), addTeam),
      desksOf("swapper", "drawer").length > 0 && ruleButton("reassign_teams"),
    ),
    keptTicksNote(kept),
    hasRooms() && h("div.card", h("div.actions.all-rooms", summary("", mayWithdraw))),
    h("div.columns", roomNames().map(roomCard)),
    error &&
      h(
        "div.unsaved",
        note("bad", t("unsaved", { teams: teamsText(unsaved) }), " ", errorText(error)),
      ),
  ];
}
