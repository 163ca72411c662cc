// The hall display. It sends no key, so it can only ever show what the public may see.
// It follows one view and keeps nothing else, so nothing stale survives a reconnection.

import { GAMES } from "../games/hall.js";
import { Api } from "../shared/api.js";
import { formatDuration } from "../shared/countdown.js";
import { h, render } from "../shared/dom.js";
import { drawSafely } from "../shared/failure.js";
import { icon } from "../shared/icons.js";
import { noEntry } from "../shared/no-entry.js";
import { languageSwitch, onLanguage, useGame, words } from "../shared/words.js";
import { Announcements } from "./announcements.js";
import { Clocks, clockFace } from "./clock.js";
import { fitTexts } from "./fit.js";
import { Pager } from "./pager.js";
import { curtain, Reveal } from "./reveal.js";
import { categoriesOf, findName, placed, publicStandings, rowsOf, titled } from "./rows.js";
import { standingsPage } from "./standings.js";

const t = words("hall");

const ROWS_UNDER_CLOCK = 7;
const ROWS_BESIDE_WORLD = 6;
const ROWS_ALONE = 10;

const api = new Api(location.pathname.split("/")[2]);
const asked = new URLSearchParams(location.search);
const clocks = new Clocks(draw);
const pager = new Pager(draw);
const reveal = new Reveal(pager, draw);
const announcements = new Announcements(draw);
let hall = null;
let lost = null;
let followed = follow(null);

const siteNames = () => [...new Set(Object.values(hall.sites))];
const roomsAt = (site) => Object.keys(hall.sites).filter((room) => hall.sites[room] === site);

/** The site, room and category that the address asks for, as the contest spells them. */
function scope() {
  const categories = categoriesOf(hall.standings ?? hall.reveal?.places ?? []);
  const category = findName(asked.get("category"), categories);
  const room = findName(asked.get("room"), [...clocks.rooms.keys()]);
  const site = findName(asked.get("site"), siteNames());
  return {
    room,
    site,
    among: room && asked.get("ranks") === "room" ? [room] : site && roomsAt(site),
    category: hall.standings ? category : (category ?? asked.get("category")),
  };
}

/** Only the first view tells which room was meant, and each room may have a world of its own. */
function follow(room) {
  const query = new URLSearchParams({ world: true, ...(room && { room }) });
  return { room, stop: api.follow(`/hall?${query}`, onView, onStatus) };
}

function onView(view) {
  hall = { ...view, standings: publicStandings(view) };
  useGame(view.game);
  clocks.set(view.clock);
  const { room, site, category } = scope();
  if (room && room !== followed.room && GAMES[view.game]?.liveWorld) {
    followed.stop();
    followed = follow(room);
  }
  const isAnothers = (own, name) => own && name && !findName(own, [name]);
  const isElsewhere =
    isAnothers(room, view.reveal?.room) ||
    isAnothers(site ?? view.sites[room], view.reveal?.site ?? view.sites[view.reveal?.room]) ||
    isAnothers(category, view.reveal?.category);
  reveal.set(isElsewhere ? null : view.reveal);
  announcements.set(view.announcements, room);
  document.title = titled(view.title || "MaSo", { site, room });
  draw();
}

function onStatus(error) {
  lost = error && { since: lost?.since ?? performance.now(), status: error.status };
  draw();
}

function content() {
  if (!hall) return h("section.curtain", h("p", t("connecting")));
  const { room, site, category } = scope();
  if (site === undefined) return choices("site", t("unknownSite"), siteNames());
  if (room === undefined) return choices("room", t("unknownRoom"), [...clocks.rooms.keys()]);
  if (category === undefined)
    return choices("category", t("unknownCategory"), categoriesOf(hall.standings));
  const standings = (heading, mostRows, columns) =>
    standingsPage(rowsOf(hall.standings, scope()), pager, heading, mostRows, columns);
  if (hall.clock.phase === "final") {
    if (reveal.view?.table) return revealedTable(reveal.view);
    if (reveal.hasBegun) return reveal.screen(hall.game);
    return hall.standings
      ? standings(titled(t("results"), { category, site }), ROWS_ALONE)
      : curtain();
  }
  const only = asked.get("show");
  const countdown = clocks.rooms.get(room) ?? clocks.contest;
  const hasStandings = Boolean(hall.standings) && clocks.hasStarted(room);
  const heading = [
    hall.frozen && icon("pause"),
    titled(t(hall.frozen ? "frozen" : "standings"), { category, site }),
  ];
  if (hall.world && only !== "clock" && only !== "standings") {
    const beside = (columns) =>
      standings(heading, columns > 1 ? ROWS_ALONE : ROWS_BESIDE_WORLD, columns);
    return GAMES[hall.game].liveWorld(hall.world, {
      clock: clockFace(countdown),
      elapsedMs: countdown.elapsedMs,
      standings: hasStandings && only !== "world" ? beside : null,
    });
  }
  if (!hasStandings || only === "clock") return clocks.show(room, site && roomsAt(site));
  if (only === "standings") return standings(heading, ROWS_ALONE);
  return [clocks.show(room, site && roomsAt(site)), standings(heading, ROWS_UNDER_CLOCK)];
}

/** A category's or a site's own table has the ranks within it already. */
function revealedTable({ places, ...whose }) {
  const own = scope();
  const rows = rowsOf(placed(places, "final"), whose.category ? { ...own, category: null } : own);
  const heading = titled(t("results"), { ...own, ...whose });
  return standingsPage(rows, pager, heading, ROWS_ALONE);
}

/** A mistyped room must not get some other clock. */
function choices(parameter, message, names) {
  const link = (name) => {
    const query = new URLSearchParams(asked);
    query.set(parameter, name);
    return h("a.button", { href: `?${query}` }, name || t("wholeContest"));
  };
  return h("section.curtain", h("p", message), h("nav.choices", [...names, ""].map(link)));
}

function draw() {
  drawSafely(drawPage);
}

function drawPage() {
  if (!hall && lost?.status === 404) return render(document.body, noEntry("contest"));
  const time = lost && formatDuration(performance.now() - lost.since);
  const room = hall && scope().room;
  render(
    document.body,
    hall?.clock.practice && h("p.practice", { role: "status" }, t("practice")),
    h(
      "header.top",
      h("h1", room && [h("strong", room), " "], hall?.title),
      document.fullscreenEnabled &&
        h("button.quiet", { onclick: toggleFullScreen }, t("fullScreen")),
      languageSwitch(),
    ),
    announcements.show(),
    h("main.stage", content()),
    lost && h("p.stale", { role: "alert" }, icon("offline"), t("stale", { time })),
  );
  fitTexts(document.body);
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

const KEYS = {
  ArrowLeft: () => pager.turn(-1),
  ArrowRight: () => pager.turn(1),
  h: () => pager.toggleHold(),
  f: toggleFullScreen,
};
addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) KEYS[event.key]?.();
});
addEventListener("resize", draw);
setInterval(() => lost && draw(), 1000);
onLanguage(draw);
draw();
