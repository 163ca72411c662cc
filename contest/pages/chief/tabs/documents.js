// Printouts and results: starts the worker's jobs, follows them and downloads what they make.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { errorText, formatTime, language, languageChoices, words } from "../../shared/words.js";
import { address, addressField } from "../desk-link.js";
import { Fetched } from "../fetched.js";
import { api, categories, countdown, model, update } from "../model.js";
import {
  choice,
  controlsOf,
  flag,
  numbers,
  oneOrAll,
  readFields,
  roomOrAll,
  text,
  whole,
} from "../rulings/fields.js";
import { button, card, checkbox, note, Selection, teamsText, whenFetched } from "../widgets.js";

const t = words("chief.documents");
const warningWords = words("warning");

const KINDS = ["pack", "results", "diplomas", "take-home", "statistics", "site"];
const FORMATS = ["pdf", "xlsx", "csv", "html"].map((format) => [format, format.toUpperCase()]);
const DOWNLOAD_MS = 120_000;

const documents = new Fetched(900, { polls: true });
const typed = { kind: KINDS[0], with_log: true };
const agreed = new Selection();
const ordering = { busy: false, error: null, count: 0 };

function fieldsOf(kind, pageKinds) {
  const format = choice("format", FORMATS);
  const teams = numbers("teams", { optional: true });
  const named = (name, options) =>
    choice(
      name,
      options.map(([value, word]) => [value, t(word)]),
      t(name),
    );
  const pages = [[undefined, "wholePack"], ...pageKinds.map((each) => [each, each])];
  const copies = [
    [undefined, "asInTheFile"],
    [false, "forEachTeam"],
    [true, "forEachPupil"],
  ];
  const sites = new Set(model.setup.rooms.map(({ site }) => site).filter(Boolean));
  const within = [...oneOrAll("site", [...sites]), ...roomOrAll()];
  const slips = [
    numbers("problems", { optional: true, label: t("problems") }),
    whole("slips_per_page", { optional: true }),
    flag("stacked", t("stacked")),
  ];
  const own = {
    pack: [named("pages", pages), ...roomOrAll(), teams, ...slips],
    results: [format, ...oneOrAll("category", categories()), ...within],
    diplomas: [
      teams,
      whole("top", { optional: true }),
      named("each_pupil", copies),
      ...within,
      text("website", { optional: true }),
    ],
    "take-home": [teams, ...within],
    statistics: [format],
    site: [flag("with_log", t("withLog")), flag("early", t("early"))],
  };
  const kinds = KINDS.map((each) => [each, t(each)]);
  return [choice("kind", kinds), choice("lang", languageChoices()), ...own[kind]];
}

function orderOf({ pages, room, ...values }) {
  if (values.kind !== "pack") return { ...values, room };
  return { ...values, pages: pages && [pages], rooms: room && [room], address: address() };
}

async function attempt(action) {
  if (ordering.busy) return;
  update(ordering, { busy: true, error: null });
  const error = await action().then(
    () => null,
    (failure) => failure,
  );
  update(ordering, { busy: false, error, count: ordering.count + 1 });
}

/** What tells it from other documents of its kind. */
function scopeOf({ category, site, room, rooms = [], pages = [], teams = [], problems, top }) {
  const whose = [category, site, room, ...rooms, teams.length > 0 && teamsText(teams)];
  const slips = problems?.length > 0 && `${t("problems")} ${problems.join(", ")}`;
  return [...pages.map((page) => t(page)), ...whose, slips, top && t("top", { top })].filter(
    Boolean,
  );
}

/** A plain link could not carry the key. */
async function download({ job, name, order: { category, site, room } }) {
  const whose = [category, site, room].filter(Boolean).map((part) => `-${part}`);
  const file = await api.get(`/documents/${job}/file`, { as: "blob", timeoutMs: DOWNLOAD_MS });
  save(
    file,
    name.replace(/\.\w+$/, (end) => whose.join("") + end),
  );
}

export function save(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

function jobLine(job) {
  const { kind, state, done, total, name, size, outdated, practice } = job;
  const isUnderWay = state === "queued" || state === "running";
  const kilobytes = Math.ceil(size / 1000);
  const asks = job.warning_details?.some((each) => each.kind === "public_text");
  const mayGet = { disabled: asks && !agreed.has(job.job) };
  const made = () => t("madeAt", { name, kilobytes, time: formatTime(job.made_at) });
  return h(
    "li",
    { "data-key": job.job, class: outdated && "outdated" },
    h(
      "div.what",
      h(
        "strong",
        [t(kind), ...scopeOf(job.order)].join(" · "),
        " ",
        practice && h("span.badge.wait", t("practice")),
      ),
      h("span.muted", state === "done" ? made() : t(state)),
    ),
    isUnderWay && h("progress", { max: total || 1, value: done, "aria-label": t(state) }),
    state === "done" &&
      button([icon("down"), t("download")], () => attempt(() => download(job)), mayGet),
    outdated && note("bad", t(kind === "pack" ? "outdatedPack" : "outdated")),
    state === "queued" && !job.has_worker && note("wait", t("noWorker")),
    state === "failed" && note("bad", errorText(job)),
    job.warning_details?.map((each) => note("wait", warningWords(each.kind, each))),
    mayGet.disabled && note("wait", h("strong", t("mustAgree"))),
    asks && checkbox(t("agree"), agreed.has(job.job), (is) => agreed.set([job.job], is)),
    kind === "site" && state === "done" && !mayGet.disabled && note("good", t("siteHelp")),
  );
}

function orderForm(pageKinds = []) {
  typed.lang ??= language();
  const fields = fieldsOf(typed.kind, pageKinds);
  const { values, fault } = readFields(fields, typed);
  const isPack = typed.kind === "pack";
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(() => api.post("/documents", orderOf(values)));
  };
  const props = { "aria-busy": ordering.busy, disabled: !values || (isPack && !address()) };
  return h(
    "form",
    { onsubmit },
    h("div.fields", controlsOf(fields, typed)),
    isPack && addressField(),
    !isPack && countdown.phase !== "final" && note("wait", t("provisional")),
    h("div.actions", h("button.primary", props, t("make")), h("span.muted", fault)),
    ordering.error && note("bad", errorText(ordering.error)),
  );
}

export function documentsTab() {
  const answer = documents.at("/documents", ordering.count);
  const list = (value) =>
    value.documents.length ? h("ul.items", value.documents.map(jobLine)) : h("p.muted", t("none"));
  return h(
    "div.columns",
    card(t("title"), orderForm(answer.value?.page_kinds)),
    card(t("made"), whenFetched(answer, list)),
  );
}
