// The teams room by room, as a check-in list, and the changes that a day brings.

import { h } from "../../shared/dom.js";
import { deskName, words } from "../../shared/words.js";
import { Draft, model } from "../model.js";
import { desksOf, hasRooms, roomNames } from "../rooms.js";
import { ruleButton } from "../rulings/simple.js";
import { addTeam, bringBackButton, editTeam, withdrawNoShows } from "../rulings/teams.js";
import { unrankedBadge } from "../standings.js";
import { button, card, checkbox, teamLink } from "../widgets.js";

const t = words("chief.teams");

const ticks = new Draft("check-in");

function tick(numbers, isHere) {
  const others = (ticks.value ?? []).filter((number) => !numbers.includes(number));
  ticks.value = isHere ? [...others, ...numbers] : others;
}

/** Each team with whether it is `withdrawn` or `here`. One that has played needs no tick. */
function attendance() {
  const ticked = new Set(ticks.value);
  const rows = new Map(model.live.standings.map((row) => [row.team, row]));
  return model.setup.teams.map((team) => {
    const row = rows.get(team.number);
    const played = Boolean(row) && row.took_part !== false;
    return { team, row, played, withdrawn: !row, here: played || ticked.has(team.number) };
  });
}

function teamLine({ team, row, played, withdrawn, here }) {
  const { number, name, school, category, swapper, drawer } = team;
  const desks = [swapper, drawer].filter(Boolean).map(deskName);
  const badge = withdrawn ? h("span.badge.wait", t("withdrawn")) : unrankedBadge(row);
  const set = (isHere) => tick([number], isHere);
  return h(
    "li",
    { "data-key": number },
    checkbox(t("isHere", { name }), here && !withdrawn, set, played || withdrawn),
    h(
      "div.what",
      h("span", teamLink(number, name), " ", badge),
      h("small.muted", [school, category, ...desks].filter(Boolean).join(" · ")),
    ),
    withdrawn ? bringBackButton(number, name) : button(t("edit"), () => editTeam(team)),
  );
}

/** Until somebody in a room is ticked, its list is not in use, and it has no no-shows. */
function checkIn(teams) {
  const expected = teams.filter(({ withdrawn }) => !withdrawn);
  const missing = expected.filter(({ here }) => !here).map(({ team }) => team);
  const inUse = new Set(expected.filter(({ here }) => here).map(({ team }) => team.room));
  const noShows = missing.filter(({ room }) => inUse.has(room));
  const numbers = (some) => some.map(({ number }) => number);
  const here = expected.length - missing.length;
  return [
    h("strong.wide", t("here", { here, count: expected.length })),
    missing.length > 0 && button(t("tickAll"), () => tick(numbers(missing), true)),
    noShows.length > 0 &&
      button(t("withdraw", { count: noShows.length }), () => withdrawNoShows(numbers(noShows))),
  ];
}

export function teamsTab() {
  const teams = attendance();
  const roomCard = (room) => {
    const own = teams.filter(({ team }) => (team.room ?? "") === room);
    return card(
      room || t("title"),
      h("div.actions", checkIn(own)),
      h("ul.items", own.map(teamLine)),
    );
  };
  return [
    h(
      "div.actions",
      h("p.muted.wide", t("help")),
      button(t("add"), addTeam),
      desksOf("swapper", "drawer").length > 0 && ruleButton("reassign_teams"),
    ),
    hasRooms() && h("div.card", h("div.actions.all-rooms", checkIn(teams))),
    h("div.columns", roomNames().map(roomCard)),
  ];
}
