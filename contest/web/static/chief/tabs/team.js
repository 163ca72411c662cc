// One team: its boards, its score in parts, its timeline, and every ruling on it.

import { h } from "../../shared/dom.js";
import { deskName, formatNumber, language, words } from "../../shared/words.js";
import { Fetched } from "../fetched.js";
import { goTo, model, redraw, teamNumbered } from "../model.js";
import { enter, entryTypes } from "../rulings/entries.js";
import { choice } from "../rulings/fields.js";
import { rule, rulingName } from "../rulings/simple.js";
import { timeline } from "../timeline.js";
import { button, card, note, rankText, teamPicker, whenFetched } from "../widgets.js";

const t = words("chief.team");

const explanation = new Fetched(2000);
const story = new Fetched(2000);
const filters = {};
let scrolledTo = null;

function filterFields(explained = {}) {
  const { problems, desks } = model.setup;
  const among = (name, options) => choice(name, [[undefined, t("all")], ...options]);
  return [
    among(
      "problem",
      problems.map(({ number }) => [number, number]),
    ),
    ...model.game.timelineFilters(explained, [undefined, t("all")]),
    among(
      "desk",
      ["chief", ...desks].map((desk) => [desk, deskName(desk)]),
    ),
  ];
}

function timelineCard(team, explained, chosen) {
  const fields = filterFields(explained);
  const query = new URLSearchParams({ lang: language() });
  for (const { name, read } of fields) if (read(filters[name])) query.set(name, filters[name]);
  const control = ({ name, control: show }) =>
    show(filters[name], (value) => {
      filters[name] = value;
      redraw();
    });
  const list = ({ lines }) => {
    if (chosen !== scrolledTo) requestAnimationFrame(scrollToChosen);
    scrolledTo = chosen;
    return lines.length ? timeline(lines, chosen) : h("p.muted", t("nothing"));
  };
  return card(
    t("timeline"),
    h("div.fields", fields.map(control)),
    whenFetched(story.at(`/teams/${team}/timeline?${query}`), list),
  );
}

function scrollToChosen() {
  const line = document.querySelector(".timeline [aria-expanded=true]");
  line?.parentElement.scrollIntoView({ block: "nearest" });
}

function rulings({ team, name, disqualified, withdrawn }) {
  const opens = (type, initial) =>
    button(`${rulingName(type)}…`, () => rule(type, { team }, { about: name, initial }));
  const enters = (type) => button(`${rulingName(type)}…`, () => enter(type, { team }));
  return [
    h(
      "div.actions",
      opens("adjust_score"),
      opens(disqualified || withdrawn ? "reinstate" : "disqualify"),
      opens("rename_team", { name }),
      !withdrawn && opens("withdraw_team"),
    ),
    h("div.actions", h("span.muted", t("missing")), entryTypes().map(enters)),
  ];
}

function heading({ school, category, swapper, drawer }, { name, rank, score }) {
  const facts = [school, category, ...[swapper, drawer].filter(Boolean).map(deskName)];
  return [
    h("div.what", h("h2", name), h("span.muted", facts.filter(Boolean).join(" · "))),
    h("p.figure", h("small", t("rank")), rankText(rank)),
    h("p.figure", h("small", t("score")), formatNumber(score)),
  ];
}

export function teamTab() {
  const team = teamNumbered(model.place.team);
  const answer = team && explanation.at(`/teams/${team.number}/explain?lang=${language()}`);
  const explained = answer?.value;
  const chosen = Number(model.place.seq);
  const onChoose = (seq) => goTo({ seq });
  return [
    h(
      "section.card",
      h("div.team", teamPicker(), explained && heading(team, explained)),
      !team && h("p.muted", t("choose")),
      explained?.disqualified && note("wait", t("disqualified")),
      explained?.withdrawn && note("wait", t("withdrawn")),
      explained && rulings(explained),
    ),
    team &&
      h(
        "div.columns",
        card(
          t("boards"),
          whenFetched(answer, (value) => model.game.boards(value, { chosen, onChoose })),
        ),
        timelineCard(team.number, explained, chosen),
      ),
  ];
}
