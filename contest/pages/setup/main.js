// @ts-check
// /new: from nothing to the console.

import { h, render } from "../shared/dom.js";
import { drawSafely } from "../shared/failure.js";
import { card } from "../shared/widgets.js";
import { language, languageSwitch, onLanguage, words } from "../shared/words.js";
import { labelled, typedSetting } from "./controls.js";
import { Draft, idFor } from "./draft.js";
import { editorSections } from "./editor.js";
import { verdictSection } from "./verdict.js";

/** @typedef {import("api").GameStarter} Game */

const t = words("setup");

const key = location.hash.slice(1);
const target = { url: "/api/contests", method: "POST", key, query: { forecast: "true" } };
const title = `MaSo ${new Date().getFullYear()}`;
const left = { formulas: /** @type {null} */ (null), rooms: /** @type {null} */ (null) };
const draft = new Draft(target, { title, id: idFor(title), ...left }, language, draw);
/** @type {Game[] | null} Null if they could not be fetched. */
let games = [];
let isCreated = false;

const chosenGame = () => games.find(({ name }) => name === draft.get("game"));

/** @param {Game} game */
function choose({ name, settings, lists }) {
  const { rules, scoring, world, hall } = settings;
  const pieces = /^[^\n]*\bpiece\b/.test(lists.problems) ? "cut" : undefined;
  const own = { rules, scoring, world, pieces, desks: /** @type {null} */ (null) };
  Object.assign(draft.settings, { hall: draft.get("hall") ?? hall }, own);
  delete draft.settings.problem_columns;
  draft.set("game", name);
}

function contestSection() {
  const option = (/** @type {Game} */ game) => {
    const checked = game === chosenGame();
    const radio = h("input", {
      type: "radio",
      name: "game",
      checked,
      onchange: () => choose(game),
    });
    return h("label", radio, " ", game.titles[language()]);
  };
  const retitle = (/** @type {any} */ { target: { value } }) => {
    if (draft.get("id") === idFor(draft.get("title"))) draft.settings.id = idFor(value);
    draft.set("title", value);
  };
  return card(
    t("contest"),
    h(
      "div.settings",
      labelled(
        t("title"),
        h("input", { name: "title", value: draft.get("title"), oninput: retitle }),
      ),
      typedSetting(draft, "id", t("id"), { read: (typed) => idFor(`${typed}x`).slice(0, -1) }),
    ),
    h("fieldset", h("legend", t("game")), games.map(option)),
  );
}

async function create() {
  if (!(await draft.record())) return;
  const { id, keys } = draft.answer;
  isCreated = true;
  location.assign(`/c/${id}/chief#${keys.chief}`);
}

function content() {
  if (!key || draft.error?.status === 401) return h("p.note.bad", { role: "alert" }, t("needsKey"));
  if (!games) return h("p.note.bad", { role: "alert" }, t("unreachable"));
  const game = chosenGame();
  return (
    game &&
    h(
      "div.setup",
      h("div", contestSection(), editorSections(draft, game, game.lists)),
      h("div.verdict", verdictSection(draft, t("create"), create)),
    )
  );
}

function draw() {
  document.title = t("heading");
  const header = h("header.setup-top", h("h1", t("heading")), languageSwitch());
  drawSafely(() => render(document.body, header, h("main.setup-page", content())));
}

addEventListener("hashchange", () => location.reload());
addEventListener(
  "beforeunload",
  (event) => draft.files.size && !isCreated && event.preventDefault(),
);
onLanguage(() => draft.changed());
draw();
fetch("/api/games")
  .then(async (reply) => {
    games = await reply.json();
    choose(games[0]);
  })
  .catch(() => {
    games = null;
    draw();
  });
