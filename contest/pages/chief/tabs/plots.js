// Scores over time, solves per problem and load per desk.

import { formatDuration } from "../../shared/countdown.js";
import { h } from "../../shared/dom.js";
import { deskName, formatNumber, words } from "../../shared/words.js";
import { columnChart, lineChart, sparkColumns } from "../charts.js";
import { Fetched } from "../fetched.js";
import { model, teamNumbered } from "../model.js";
import { controlsOf, readFields, roomOrAll } from "../rulings/fields.js";
import { card, table, teamPicker, whenFetched } from "../widgets.js";

const t = words("chief.plots");

const plots = new Fetched(5000);
const filters = {};

function scores({ times_ms: timesMs, lines, median }, chosen) {
  const series = lines.map(({ team, name, scores: values, until_ms: untilMs }, n) => ({
    name: `#${team} ${name}`,
    values,
    untilMs,
    style: team === chosen ? "chosen" : `leader-${n + 1}`,
  }));
  series.push({ name: t("median"), values: median, style: "median" });
  return card(
    t("scores"),
    h(
      "div.actions",
      h("p.muted.wide", t("scoresHelp")),
      controlsOf(roomOrAll(), filters),
      teamPicker(),
    ),
    lineChart(t("scores"), timesMs, series),
  );
}

function problems(tallies) {
  const columns = tallies.map((tally) => ({
    name: tally.problem,
    title: t("tally", tally),
    solid: tally.solved,
    hollow: tally.given_up,
    mark: tally.wrong_tries,
  }));
  const line = (tally) =>
    h(
      "tr",
      Object.values(tally).map((count) => h("td", count)),
    );
  const names = ["solved", "givenUp", "wrongTries"];
  return card(
    t("problems"),
    h(
      "p.legend",
      names.map((word) => h("span", { class: word }, t(word))),
    ),
    columnChart(t("problems"), columns),
    h(
      "details",
      h("summary", t("asTable")),
      table(
        ["problem", ...names].map((word) => t(word)),
        tallies.map(line),
      ),
    ),
  );
}

function load({ desks, step_ms: stepMs }) {
  const high = desks.reduce((most, { sent }) => Math.max(most, ...sent), 1);
  const line = ({ desk, sent, refused }) =>
    h(
      "tr",
      h("th", { scope: "row" }, deskName(desk)),
      h("td.wide", sparkColumns(deskName(desk), sent, high)),
      [sent.reduce((sum, count) => sum + count, 0), Math.max(0, ...sent), refused].map((count) =>
        h("td", formatNumber(count)),
      ),
    );
  const headings = ["desk", "overTime", "sent", "peak", "refused"].map((word) => t(word));
  return card(
    t("load"),
    h("p.muted", t("loadHelp", { step: formatDuration(stepMs), high })),
    table(headings, desks.map(line), { class: "load" }),
  );
}

export function plotsTab() {
  const chosen = teamNumbered(model.place.team)?.number;
  const query = Object.entries({ team: chosen, ...readFields(roomOrAll(), filters).values });
  const answer = plots.steadilyAt(`/plots?${new URLSearchParams(query.filter(([, is]) => is))}`);
  return whenFetched(answer, (view) => [scores(view, chosen), problems(view.problems), load(view)]);
}
