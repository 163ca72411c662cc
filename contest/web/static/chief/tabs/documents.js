// Printouts and results: starts the worker's jobs, follows them and downloads what they make.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { errorText, languageChoices, words } from "../../shared/words.js";
import { address, addressField } from "../desk-link.js";
import { Fetched } from "../fetched.js";
import { api, countdown, redraw } from "../model.js";
import { choice, FieldError, flag, numbers, whole } from "../rulings/fields.js";
import { button, card, note, whenFetched } from "../widgets.js";

const t = words("chief.documents");

const KINDS = ["pack", "results", "diplomas", "take-home", "statistics"];
const PAGES = ["cards", "pieces", "sheets", "slips", "answers", "desks", "rules", "tallies"];
const DOWNLOAD_MS = 120_000;

const documents = new Fetched(900, { polls: true });
const values = Object.fromEntries(PAGES.map((page) => [page, true]));
const order = { busy: false, trouble: null, count: 0 };

function fields() {
  const format = choice(
    "format",
    ["pdf", "xlsx", "csv", "html"].map((x) => [x, x.toUpperCase()]),
  );
  const teams = numbers("teams", { optional: true });
  const own = {
    pack: [teams, ...PAGES.map((page) => flag(page, t(page)))],
    results: [format],
    diplomas: [teams, whole("top", { optional: true })],
    "take-home": [teams],
    statistics: [format],
  };
  return [
    choice(
      "kind",
      KINDS.map((kind) => [kind, t(kind)]),
    ),
    choice("lang", languageChoices()),
    ...own[values.kind ?? KINDS[0]],
  ];
}

function request() {
  const read = Object.fromEntries(
    fields().map((field) => [field.name, field.read(values[field.name])]),
  );
  if (read.kind !== "pack") return read;
  const pages = PAGES.filter((page) => read[page]);
  if (!pages.length) throw new FieldError(t("noPages"));
  return {
    kind: "pack",
    lang: read.lang,
    teams: read.teams,
    pages,
    address: address() ?? undefined,
  };
}

async function attempt(action) {
  if (order.busy) return;
  Object.assign(order, { busy: true, trouble: null });
  redraw();
  try {
    await action();
  } catch (error) {
    order.trouble = error instanceof FieldError ? error.message : errorText(error);
  }
  order.busy = false;
  order.count++;
  redraw();
}

/** A plain link could not carry the key. */
async function download({ job, name }) {
  const file = await api.get(`/documents/${job}/file`, { as: "blob", timeoutMs: DOWNLOAD_MS });
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

function jobLine(job) {
  const { kind, state, done, total, name, size, warnings = [], message } = job;
  const isUnderWay = state === "queued" || state === "running";
  const save = () => attempt(() => download(job));
  return h(
    "li",
    { "data-key": job.job },
    h(
      "div.what",
      h("strong", t(kind)),
      h("span.muted", state === "done" ? `${name}, ${Math.ceil(size / 1000)} kB` : t(state)),
    ),
    isUnderWay && h("progress", { max: total || 1, value: done, "aria-label": t(state) }),
    state === "done" && button([icon("down"), t("download")], save),
    state === "queued" && !job.has_worker && note("wait", t("noWorker")),
    state === "failed" && note("bad", message),
    warnings.map((warning) => note("wait", warning)),
  );
}

export function documentsTab() {
  const set = (name) => (value) => {
    values[name] = value;
    redraw();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(() => api.post("/documents", request()));
  };
  const isPack = (values.kind ?? KINDS[0]) === "pack";
  const form = h(
    "form",
    { onsubmit },
    h(
      "div.fields",
      fields().map((field) => field.control(values[field.name], set(field.name))),
    ),
    isPack && values.desks && addressField(),
    !isPack && countdown.phase !== "final" && note("wait", t("provisional")),
    h("div.actions", h("button.primary", { "aria-busy": order.busy }, t("make"))),
  );
  const list = (value) =>
    value.documents.length ? h("ul.items", value.documents.map(jobLine)) : h("p.muted", t("none"));
  return [
    order.trouble && note("bad", order.trouble),
    h(
      "div.columns",
      card(t("title"), form),
      card(t("made"), whenFetched(documents.at("/documents", order.count), list)),
    ),
  ];
}
