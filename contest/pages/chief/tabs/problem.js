// One problem: its text and key, and every check of it. A wrong key is mended here in one ruling.

import { h } from "../../shared/dom.js";
import { rich } from "../../shared/formulas.js";
import { icon } from "../../shared/icons.js";
import { deskName, errorText, words } from "../../shared/words.js";
import { alertNote, alertsNow } from "../alerts.js";
import { Fetched } from "../fetched.js";
import { withAnnouncement } from "../messages.js";
import { api, goTo, model, update } from "../model.js";
import { flag, reason, text } from "../rulings/fields.js";
import { rule, ruleButton } from "../rulings/simple.js";
import { button, card, note, Selection, teamLink, teamList, whenFetched } from "../widgets.js";

const t = words("chief.problems");

const COMMON_ANSWERS = 6;

const typeset = new Fetched(Infinity);
const checks = new Fetched(2000);
const ticked = new Selection();
const pages = new Map();

export function voidBadge({ voided, awarded }) {
  return voided && h("span.badge.bad", t(awarded ? "awarded" : "voided"));
}

/** The problem's page of the organiser's PDF. A plain image could not carry the key. */
function pdfPage(problem, kind) {
  const path = `/problems/${problem}/${kind}`;
  const load = () => {
    const page = {};
    URL.revokeObjectURL(pages.get(path)?.src);
    pages.set(path, page);
    api.get(path, { as: "blob" }).then(
      (blob) => update(page, { src: URL.createObjectURL(blob) }),
      (error) => update(page, { error }),
    );
  };
  const { src, error } = pages.get(path) ?? {};
  return h(
    "details",
    { "data-key": path, ontoggle: (event) => event.target.open && load() },
    h("summary", t(kind)),
    error && note("bad", errorText(error)),
    src && h("div.scrolls", h("img", { src, alt: t(kind) })),
  );
}

/** Only what the chief changes is sent. */
function correctButton(problem) {
  const erasable = { optional: true, blank: "" };
  const fields = [
    text("answer", { ...erasable, maxlength: 1000, label: t("key") }),
    ...model.game.rewardFields(),
    text("text", { ...erasable, maxlength: 5000, tag: "textarea", rows: 3 }),
    reason({ optional: true }),
  ];
  const initial = { points: 1, ...problem };
  const ruling = (values) => {
    const changed = Object.entries(values).filter(([name, is]) => is !== (initial[name] ?? ""));
    return { type: "correct_problem", problem: problem.number, ...Object.fromEntries(changed) };
  };
  return ruleButton(
    "correct_problem",
    {},
    { about: problem.number, ...withAnnouncement({ fields, initial, ruling }) },
  );
}

function voidButton(name, given, fields = []) {
  const ruling = (values) => ({ type: name, ...given, ...values });
  const options = withAnnouncement({ fields: [reason(), ...fields], ruling });
  return ruleButton(name, {}, { about: given.problem, ...options });
}

function problemCard(problem) {
  const { number, voided, awarded } = problem;
  const shown = typeset.at("/problems", model.live.roster).value?.problems[number - 1];
  const answers = (shown?.answers ?? []).map((answer) => h("li", rich(answer)));
  const award = { type: "void_problem", problem: number, award: true };
  return card(
    t("problem", { problem: number }),
    h("div.actions", model.game.reward(problem), voidBadge(problem)),
    h("p.text", rich(shown?.text)),
    answers.length > 0 && h("div.actions", h("span.muted", t("key")), h("ul.answers", answers)),
    ["statement", "solution"].map((kind) => shown?.[kind] && pdfPage(number, kind)),
    h(
      "div.actions",
      correctButton(problem),
      voided && !awarded && voidButton("award_problem", award),
      voided
        ? voidButton("unvoid_problem", { problem: number })
        : voidButton("void_problem", { problem: number }, [flag("award")]),
    ),
  );
}

/** Buttons that tick the wrong checks with one answer, as the alerts group them. */
function tickButtons(all) {
  const wrong = all.filter(({ correct }) => !correct);
  const byAnswer = new Map();
  for (const check of wrong.filter(({ meant }) => meant)) {
    byAnswer.set(check.meant, [...(byAnswer.get(check.meant) ?? []), check]);
  }
  const common = [...byAnswer.values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, COMMON_ANSWERS);
  const groups = [
    ...common.map((same) => [t("typed", same[0]), same]),
    [t("allWrong"), wrong],
    [t("allEarlier"), all.filter(({ outdated }) => outdated)],
  ];
  const box = ([label, group]) =>
    group.length > 0 &&
    h("label.flag", ticked.box(group.map(({ seq }) => seq)), `${label} (${group.length})`);
  return h("div.actions.ticks", groups.map(box));
}

function rulingButtons({ number: problem, answer }, chosen) {
  const seqs = (some) => some.map(({ seq }) => seq);
  const teamsOf = (some) => [...new Set(some.map(({ team }) => team))];
  const wrong = chosen.filter(({ correct }) => !correct);
  const options = (some) => ({
    about: t("problem", { problem }),
    more: () => teamList(teamsOf(some)),
    onDone: () => ticked.set(seqs(some), false),
  });
  const key = { optional: true, maxlength: 1000, label: t("newKey"), placeholder: answer };
  const fields = [reason(), text("answer", key)];
  const accept = () =>
    rule("accept_answers", { problem, seqs: seqs(wrong) }, { ...options(wrong), fields });
  const markSeen = () => rule("mark_seen", { problem, seqs: seqs(chosen) }, options(chosen));
  return h(
    "div.actions",
    button(t("accept", { count: teamsOf(wrong).length }), accept, {
      class: "primary",
      disabled: !wrong.length,
    }),
    button(t("markSeen", { count: chosen.length }), markSeen, { disabled: !chosen.length }),
  );
}

function checkLine({ seq, team, correct, answer, by, outdated }) {
  return h(
    "li",
    { "data-key": seq },
    ticked.box([seq], t("check", { team, seq })),
    h("div.what", teamLink(team, undefined, seq), h("small.muted", deskName(by))),
    outdated && h("span.badge.wait", t("earlier")),
    answer && h("bdi.typed-answer", answer),
    h(
      "span.badge",
      { class: correct ? "good" : "bad" },
      icon(correct ? "tick" : "cross"),
      t(correct ? "right" : "wrong"),
    ),
  );
}

export function problemPage(problem) {
  const list = ({ checks: all }) => {
    if (!all.length) return h("p.muted", t("noChecks"));
    const chosen = all.filter(({ seq }) => ticked.has(seq));
    return [
      tickButtons(all),
      rulingButtons(problem, chosen),
      h("ul.items.checks", all.map(checkLine)),
    ];
  };
  return [
    h(
      "div.actions",
      button([icon("left"), t("title")], () => goTo({ problem: "" })),
    ),
    alertsNow().map((alert) => alert.problem === problem.number && alertNote(alert)),
    h(
      "div.columns",
      problemCard(problem),
      card(t("checks"), whenFetched(checks.at(`/problems/${problem.number}/checks`), list)),
    ),
  ];
}
