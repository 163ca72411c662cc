// Shows what a ruling would do: its refusal, its warnings, and the teams that it moves.

import { formatDuration } from "../../shared/countdown.js";
import { h } from "../../shared/dom.js";
import { errorText, formatNumber, vouchName, words } from "../../shared/words.js";
import { model } from "../model.js";
import { refusalIn } from "../sender.js";
import { note, rankText, sendingNote, signed, table, teamName, teamsText } from "../widgets.js";
import { cautionsIn } from "./confirmation.js";

const t = words("chief.form");
const noteWords = words("note");
const warningWords = words("warning");

const worded = (say, { teams = [], ...details }) =>
  say(details.kind, { ...details, teams: teamsText(teams), count: teams.length });

export const noteText = (details) => worded(noteWords, details);

export function refusalDetails(outcome) {
  const { dependents, lifted_by: liftedBy, late_ms: lateMs } = outcome;
  const sentences = [
    errorText(outcome),
    ...(outcome.warning_details ?? []).map((each) => worded(warningWords, each)),
    lateMs !== undefined && t("late", { time: formatDuration(lateMs) }),
    dependents && t("dependents", { seqs: dependents.join(", ") }),
    liftedBy && t("liftedBy", { vouches: liftedBy.map(vouchName).join(", ") }),
  ];
  return sentences.filter(Boolean).join(" ");
}

export function handedOver(outcome) {
  const { problem } = outcome;
  return problem ? t("handOver", { problem }) : model.game.outcomeText(outcome);
}

/** `describe(reply)` says what an accepted ruling does, where that is not to move teams. */
export function previewOf(confirmation, describe = describeChanges) {
  const { ruling, preview, sender, changedAt, isCurrent } = confirmation;
  const { reply, error } = preview;
  return h(
    "div.preview",
    { "aria-live": "polite", "aria-busy": Boolean(ruling) && !isCurrent },
    sendingNote(sender),
    changedAt !== null && !sender.error && note("wait", t("changed")),
    error && !sender.error && note("bad", errorText(error)),
    ruling && !reply && !error && h("p.muted", t("trying")),
    reply?.ok === false && note("bad", h("strong", t("refused")), " ", refusalOf(reply)),
    reply?.ok && [cautions(reply), describe(reply)],
  );
}

function refusalOf(reply) {
  const refusal = refusalIn(reply);
  const command = reply.commands[reply.outcomes.indexOf(refusal)];
  const { team } = command.command ?? command;
  return [team > 0 && reply.commands.length > 1 && [teamName(team), ": "], refusalDetails(refusal)];
}

/** A note about one row of a table stands in that row. */
function cautions(reply) {
  const { notes, warnings } = cautionsIn(reply);
  return [
    warnings.map((warning) => note("wait", worded(warningWords, warning))),
    notes.filter(({ row }) => !row).map((each) => note("wait", noteText(each))),
  ];
}

export function describeChanges({ changes = [], commands, outcomes }) {
  return [
    note(
      "good",
      changes.length ? t("moves", { count: changes.length }) : t("nothingMoves"),
      commands.length === 1 && [" ", handedOver(outcomes[0])],
    ),
    changes.length > 0 && changesTable(changes),
  ];
}

function changesTable(changes) {
  const gain = ({ score }) => (score[1] ?? 0) - (score[0] ?? 0);
  const step = ([before, after], show) =>
    before === after ? show(before) : `${show(before)} → ${show(after)}`;
  const points = (score) => (score === null ? "–" : formatNumber(score));
  const hasCategories = changes.some(({ category }) => category);
  const line = (change) =>
    h(
      "tr",
      h("td", teamName(change.team)),
      h(
        "td",
        step(change.score, points),
        gain(change) !== 0 && [" ", h("strong", `(${signed(gain(change))})`)],
      ),
      h("td", step(change.rank, rankText)),
      hasCategories && h("td", change.category && placesInCategory(change)),
    );
  const scoredFirst = [...changes].sort((a, b) => Math.abs(gain(b)) - Math.abs(gain(a)));
  const headings = [t("team"), t("score"), t("rank"), ...(hasCategories ? [t("inCategory")] : [])];
  return table(headings, scoredFirst.map(line), { class: "changes" });
}

function placesInCategory({ category: [old, next], category_rank: [was, now] }) {
  return `${old} ${rankText(was)} → ${next === old ? "" : `${next} `}${rankText(now)}`;
}
