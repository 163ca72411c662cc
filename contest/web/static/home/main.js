// The home page. It polls rather than follows, to leave the browser's six connections to the
// pages that are opened from it.

import { pieceShape } from "/static/games/sudoku-2012/grid.js";
import { Api, rest } from "../shared/api.js";
import { Countdown } from "../shared/countdown.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { languageSwitch, onLanguage, phaseName, words } from "../shared/words.js";
import { findTour, pageOfKey, tourCard } from "./demo.js";
import { standingsCard } from "./standings.js";

const t = words("home");

const POLL_MS = 1000;
const POLLS_PER_LISTING = 10;

const wanted = new URLSearchParams(location.search).get("contest");
const countdown = new Countdown(draw);
const home = { contests: null, contest: null, hall: null, tour: null, all: false, lost: false };

async function list() {
  const reply = await fetch("/api/contests");
  if (!reply.ok) throw new Error(reply.statusText);
  const { contests } = await reply.json();
  const contest = contests.find(({ id }) => id === wanted) ?? contests[0];
  const tour = contest?.keys && (await findTour(contest));
  Object.assign(home, { contests, contest, tour });
}

async function poll() {
  for (let polls = 0; ; polls++) {
    try {
      if (!home.contest || polls % POLLS_PER_LISTING === 0) await list();
      if (home.contest) {
        home.hall = await new Api(home.contest.id).get("/hall");
        countdown.set(home.hall.clock);
      }
      home.lost = false;
    } catch {
      home.lost = true;
    }
    draw();
    do await rest(POLL_MS);
    while (document.hidden);
  }
}

function tile(href, name) {
  return h(
    "a.card.tile",
    { href, target: "_blank" },
    h("strong", t(name), icon("right")),
    h("span.muted", t(`${name}Help`)),
  );
}

function keyForm(id) {
  const onsubmit = (event) => {
    event.preventDefault();
    location.assign(pageOfKey(id, event.target.elements.key.value.trim().split("#").pop()));
  };
  const field = { name: "key", required: true, autocomplete: "off", autocapitalize: "none" };
  return h(
    "form.card",
    { onsubmit },
    h("h3", t("keyed")),
    h("p.muted", t("keyedHelp")),
    h("p.entry", h("input", { ...field, "aria-label": t("key") }), h("button.primary", t("open"))),
  );
}

function contestSection() {
  const { contest, hall, tour, all } = home;
  const { id, title, keys } = contest;
  const onAll = () => {
    home.all = true;
    draw();
  };
  return [
    h(
      "header.contest",
      h("div", h("h2", title || id), keys && h("span.badge.wait", t("demo"))),
      hall &&
        h("p.now", h("strong", { role: "timer" }, countdown.text), phaseName(countdown.phase)),
    ),
    h(
      "div.columns",
      h(
        "div.ways",
        h(
          "div.tiles",
          tile(`/c/${id}/hall`, "hall"),
          keys && tile(pageOfKey(id, keys.chief), "console"),
        ),
        tour ? tourCard(contest, tour, hall && countdown.isOver) : keyForm(id),
        home.contests.length > 1 && contestList(),
      ),
      hall && standingsCard(hall, { own: tour?.team, all, onAll }),
    ),
  ];
}

function contestList() {
  const line = ({ id, title }) =>
    h(
      "li",
      h("a", { href: `/?contest=${id}`, "aria-current": id === home.contest.id }, title || id),
      h("small.muted", ` ${id}`),
    );
  return h("nav.card.contests", h("h3", t("others")), h("ul", home.contests.map(line)));
}

function draw() {
  const empty = h(
    "section.card",
    h("h2", t("none")),
    h("p", t("noneHelp"), " ", h("code", "contest create")),
  );
  render(
    document.body,
    h(
      "header.masthead",
      pieceShape("123|.*."),
      h("h1", "MaSo"),
      h("p", t("tagline")),
      languageSwitch(),
    ),
    h(
      "main",
      home.lost && h("p.note.bad", { role: "alert" }, icon("offline"), t("unreachable")),
      home.contests && (home.contest ? contestSection() : empty),
    ),
  );
}

onLanguage(draw);
draw();
poll();
