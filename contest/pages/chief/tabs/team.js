// One team: its boards, its score in parts, its timeline, and every ruling on it.

import { h } from "../../shared/dom.js";
import { deskName, formatNumber, language, words } from "../../shared/words.js";
import { Fetched } from "../fetched.js";
import { goTo, model, teamNumbered } from "../model.js";
import { desksOf, roomOf } from "../rooms.js";
import { enter, entryTypes } from "../rulings/entries.js";
import { controlsOf, oneOrAll, readFields } from "../rulings/fields.js";
import { ruleButton, rulingName } from "../rulings/simple.js";
import { editTeam, standingButtons } from "../rulings/teams.js";
import { scoreParts } from "../score.js";
import { unrankedBadge } from "../standings.js";
import { timeline } from "../timeline.js";
import { button, card, note, rankText, teamPicker, whenFetched } from "../widgets.js";

const t = words("chief.team");

const explanation = new Fetched(2000);
const story = new Fetched(2000);
const shown = { team: null, chosen: null, filters: {}, lines: [], scrolledTo: null };

function filterFields(team, explained = {}) {
  const problems = model.setup.problems.map(({ number }) => number);
  const desks = desksOf().filter((desk) => roomOf(desk) === (team.room ?? ""));
  return [
    ...oneOrAll("problem", problems),
    ...model.game.timelineFilters(explained),
    ...oneOrAll("desk", ["chief", ...desks], deskName),
  ];
}

/** Filters belong to one team, and give way to a line that was chosen elsewhere. */
function dropStaleFilters(team, chosen) {
  const isHidden = chosen && chosen !== shown.chosen && !shown.lines.some((l) => l.seq === chosen);
  if (team !== shown.team || isHidden) shown.filters = {};
  Object.assign(shown, { team, chosen });
}

function timelineCard(team, explained, chosen) {
  dropStaleFilters(team.number, chosen);
  const fields = filterFields(team, explained);
  const filters = Object.entries(readFields(fields, shown.filters).values);
  const query = new URLSearchParams([["lang", language()], ...filters.filter(([, only]) => only)]);
  const list = ({ lines }) => {
    if (chosen !== shown.scrolledTo) requestAnimationFrame(scrollToChosen);
    Object.assign(shown, { lines, scrolledTo: chosen });
    return lines.length ? timeline(lines, chosen) : h("p.muted", t("nothing"));
  };
  return card(
    t("timeline"),
    h("div.fields", controlsOf(fields, shown.filters)),
    whenFetched(story.at(`/teams/${team.number}/timeline?${query}`), list),
  );
}

function scrollToChosen() {
  const line = document.querySelector(".timeline [aria-expanded=true]");
  line?.parentElement.scrollIntoView({ block: "nearest" });
}

function rulings(team, explained) {
  const given = { team: team.number };
  const enters = (type) => button(`${rulingName(type)}…`, () => enter(type, given));
  return [
    h(
      "div.actions",
      ruleButton("adjust_score", given, { about: team.name }),
      button(`${rulingName("edit_team")}…`, () => editTeam(team)),
      standingButtons(explained),
    ),
    h("div.actions", h("span.muted", t("missing")), entryTypes().map(enters)),
  ];
}

function heading({ number, name, school, category, room, swapper, drawer }, { score }) {
  const desks = [swapper, drawer].filter(Boolean).map(deskName);
  const facts = [school, ...(desks.length ? desks : [room])].filter(Boolean).join(" · ");
  const row = model.live.standings.find(({ team }) => team === number) ?? { score };
  const figure = (label, value) => h("p.figure", h("small", label), value);
  return [
    h("div.what", h("h2", name, " ", unrankedBadge(row)), h("span.muted", facts)),
    category && figure(category, rankText(row.category_rank)),
    figure(t("rank"), rankText(row.rank)),
    figure(t("score"), formatNumber(row.score)),
  ];
}

export function teamTab() {
  const team = teamNumbered(model.place.team);
  const answer = team && explanation.at(`/teams/${team.number}/explain?lang=${language()}`);
  const explained = answer?.value;
  const chosen = Number(model.place.seq) || undefined;
  const parts = (value) => scoreParts(value, { chosen, onChoose: (seq) => goTo({ seq }) });
  return [
    h(
      "section.card",
      h("div.team", teamPicker(), explained && heading(team, explained)),
      !team && h("p.muted", t("choose")),
      explained?.disqualified && note("wait", t("disqualified")),
      explained?.withdrawn && note("wait", t("withdrawn")),
      explained && rulings(team, explained),
    ),
    team &&
      h(
        "div.columns",
        card(t("boards"), model.game.teamFacts(team.number), whenFetched(answer, parts)),
        timelineCard(team, explained, chosen),
      ),
  ];
}
