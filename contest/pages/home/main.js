// The home page. It polls rather than follows, to leave the browser's six connections to the
// pages that are opened from it.

import { Clocks } from "../hall/clock.js";
import { Api, rest } from "../shared/api.js";
import { h, render } from "../shared/dom.js";
import { drawSafely } from "../shared/failure.js";
import { icon } from "../shared/icons.js";
import { languageSwitch, onLanguage, phaseName, useGame, words } from "../shared/words.js";
import { demoSentences, findTour, pageOfKey, tourCard } from "./demo.js";
import { standingsCard } from "./standings.js";

const t = words("home");

const POLL_MS = 1000;
const POLLS_PER_LISTING = 10;

const wanted = new URLSearchParams(location.search).get("contest");
const clocks = new Clocks(draw);
const home = { contests: null, contest: null, hall: null, tour: null, lost: false };
const chosen = { all: false, category: null };
let keyTrouble = null;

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
        useGame(home.hall.game);
        clocks.set(home.hall.clock);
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

/** The server tries the key on every contest. A whole link may be pasted too. */
async function openKey(typed) {
  const key = typed.split("#").pop().replace(/\s/g, "");
  if (!/^[\w.-]+$/.test(key)) return "wrongKey";
  const headers = { Authorization: `Bearer ${key}` };
  const reply = await fetch("/api/key", { headers, cache: "no-store" }).catch(() => null);
  if (!reply?.ok) return reply?.status === 401 ? "wrongKey" : "keyNotTried";
  location.assign(pageOfKey((await reply.json()).contest, key));
  return null;
}

function keyForm() {
  const onsubmit = async (event) => {
    event.preventDefault();
    keyTrouble = await openKey(event.target.elements.key.value);
    draw();
  };
  const field = { name: "key", required: true, autocomplete: "off", autocapitalize: "none" };
  return h(
    "form.card",
    { onsubmit },
    h("h3", t("keyed")),
    h("p.muted", t("keyedHelp")),
    h("p.entry", h("input", { ...field, "aria-label": t("key") }), h("button.primary", t("open"))),
    keyTrouble && h("p.note.bad", { role: "alert" }, t(keyTrouble)),
  );
}

function contestSection() {
  const { contest, hall, tour } = home;
  const { id, title, keys } = contest;
  const choose = (choice) => {
    Object.assign(chosen, choice);
    draw();
  };
  return [
    h(
      "header.contest",
      h(
        "div",
        h("h2", title || id),
        keys && h("span.badge.wait", t("demo")),
        hall?.clock.practice && h("span.badge.wait", t("practice")),
      ),
      hall && !clocks.rooms.size && h("p.now", clockText(clocks.contest)),
    ),
    keys && hall && h("p.about", demoSentences()),
    h(
      "div.columns",
      h(
        "div.ways",
        h(
          "div.tiles",
          tile(`/c/${id}/hall`, "hall"),
          keys && tile(pageOfKey(id, keys.chief), "console"),
        ),
        clocks.rooms.size > 0 && roomList(id),
        tour ? tourCard(contest, tour, hall && clocks.contest.isOver) : keyForm(),
        home.contests.length > 1 && contestList(),
      ),
      hall && standingsCard(hall, { own: tour?.team, ...chosen, choose }),
    ),
  ];
}

const clockText = ({ text, phase }) => [
  h("strong", { role: "timer" }, text),
  " ",
  phaseName(phase),
];

function roomList(id) {
  const line = ([room, countdown]) =>
    h(
      "li",
      h("a", { href: `/c/${id}/hall?${new URLSearchParams({ room })}`, target: "_blank" }, room),
      " ",
      clockText(countdown),
    );
  return h(
    "nav.card.contests.rooms",
    h("h3", t("roomDisplays")),
    h("ul", [...clocks.rooms].map(line)),
  );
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
  drawSafely(drawPage);
}

function drawPage() {
  const empty = h(
    "section.card",
    h("h2", t("none")),
    h("p", t("noneHelp"), " ", h("code", "contest create")),
  );
  render(
    document.body,
    h(
      "header.masthead",
      h("img", { src: "/static/shared/icon.svg", alt: "" }),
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
