// @ts-check
// Changed files and settings, with `update`'s preview, and the contest's own data.

import { typedSetting } from "../../setup/controls.js";
import { Draft } from "../../setup/draft.js";
import { editorSections } from "../../setup/editor.js";
import { verdictSection } from "../../setup/verdict.js";
import { h } from "../../shared/dom.js";
import { errorText, language, words } from "../../shared/words.js";
import { api, goTo, model, redraw } from "../model.js";
import { describeChanges } from "../rulings/preview.js";
import { announce, announceFailure } from "../toast.js";
import { button, card, checkbox, note } from "../widgets.js";
import { save } from "./documents.js";

const t = words("setup");

const SLOW_MS = 120_000;

/** @type {{draft?: Draft | null, game?: import("api").GameStarter, roster?: string, error?: any}} */
let editing = {};
const erasing = { isSure: false, missed: /** @type {string[]} */ ([]) };

async function open() {
  const opened = { roster: model.live.roster };
  editing = opened;
  try {
    const { settings } = await api.get("/preparation");
    /** @type {import("api").GameStarter[]} */
    const games = await (await fetch("/api/games")).json();
    const url = `/api/contests/${api.contest}/files`;
    const target = { url, method: "PUT", key: api.key, query: { keep: "true" } };
    const draft = settings && new Draft(target, settings, language, redraw);
    Object.assign(opened, { draft, game: games.find(({ name }) => name === model.setup.game) });
  } catch (error) {
    Object.assign(opened, { error });
  }
  redraw();
}

async function record() {
  const { draft } = editing;
  if (!(await draft.record())) return;
  const { reprint = [] } = draft.answer;
  announce(
    [t("recorded"), reprint.length ? t("reprint", { what: reprint.join("; ") }) : ""].join(" "),
  );
  open();
}

async function eraseNames() {
  const { warnings = [] } = await api.post("/erase-names", {}, { timeoutMs: SLOW_MS });
  Object.assign(erasing, { isSure: false, missed: warnings });
  announce(t("erased"));
}

function dataSection() {
  const make = (/** @type {string} */ kind) => () =>
    api.post("/documents", { kind }).then(() => goTo({ tab: "documents" }), announceFailure);
  const log = () =>
    api
      .get("/events", { as: "blob", timeoutMs: SLOW_MS })
      .then((file) => save(file, `${api.contest}.jsonl`), announceFailure);
  const setSure = (/** @type {boolean} */ isSure) => {
    erasing.isSure = isSure;
    redraw();
  };
  return card(
    t("data"),
    h(
      "div.actions",
      button(t("getFiles"), make("files")),
      button(t("getBackup"), make("backup")),
      button(t("getLog"), log),
    ),
    checkbox(t("eraseSure"), erasing.isSure, setSure),
    h(
      "div.actions",
      button(t("erase"), () => eraseNames().catch(announceFailure), {
        class: "danger",
        disabled: !erasing.isSure,
      }),
    ),
    erasing.missed.map((copy) => note("wait", t("notErased", { copy }))),
  );
}

export function setupTab() {
  const { draft, game, roster, error } = editing;
  const isUntouched = !draft || (draft.state === "unread" && !draft.error);
  if (roster !== model.live.roster && isUntouched) open();
  if (!draft) {
    const trouble = error && [note("bad", errorText(error)), button(t("again"), open)];
    return h(
      "div.setup",
      h("div", trouble, draft === null && note("wait", t("noSettings")), dataSection()),
    );
  }
  const { changes = [] } = draft.answer;
  const moves = changes.length > 0 && describeChanges({ changes, outcomes: [], commands: [] });
  return h(
    "div.setup",
    h(
      "div",
      card(t("contest"), typedSetting(draft, "title", t("title"))),
      editorSections(draft, game),
      dataSection(),
    ),
    h("div.verdict", verdictSection(draft, t("record"), record, moves)),
  );
}
