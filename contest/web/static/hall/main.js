// The hall display. It sends no key, so it can only ever show what the public may see.

import { Api } from "../shared/api.js";
import { Countdown, formatDuration } from "../shared/countdown.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { noEntry } from "../shared/no-entry.js";
import { languageSwitch, onLanguage, words } from "../shared/words.js";
import { clockFace } from "./clock.js";
import { Pager } from "./pager.js";
import { Reveal } from "./reveal.js";
import { standingsPage } from "./standings.js";

const t = words("hall");

const ROWS_UNDER_CLOCK = 14;
const ROWS_ALONE = 20;

const api = new Api(location.pathname.split("/")[2]);
const only = new URLSearchParams(location.search).get("show");
const countdown = new Countdown(draw);
const pager = new Pager(draw);
const reveal = new Reveal(pager, draw);
let hall = null;
let lost = null;
let stopFollowing = () => {};

/** One stream at a time: the hall's until the contest is final, and then the reveal's. */
function follow(path, onValue) {
  stopFollowing();
  const receive = (view) => {
    onValue(view);
    draw();
  };
  stopFollowing = api.follow(path, receive, (error) => {
    lost = error && { since: lost?.since ?? performance.now(), status: error.status };
    draw();
  });
}

function onHall(view) {
  hall = view;
  countdown.set(view.clock);
  document.title = view.title || "MaSo";
  if (view.clock.phase === "final") follow("/reveal", onReveal);
}

function onReveal(view) {
  reveal.set(view);
  hall.standings = view.phase === "final" ? hall.standings : null;
  if (view.phase !== "final") follow("/hall", onHall);
}

function content() {
  if (!hall) return h("section.curtain", h("p", t("connecting")));
  if (countdown.phase === "final") return results();
  if (!hall.standings || only === "clock" || countdown.phase === "ready") {
    return clockFace(countdown);
  }
  const heading = hall.frozen ? [icon("pause"), t("frozen")] : t("standings");
  if (only === "standings") return standingsPage(hall.standings, pager, heading, ROWS_ALONE);
  return [clockFace(countdown), standingsPage(hall.standings, pager, heading, ROWS_UNDER_CLOCK)];
}

function results() {
  const rows = reveal.view?.table ? reveal.view.places : !reveal.hasBegun && hall.standings;
  return rows ? standingsPage(rows, pager, t("results"), ROWS_ALONE) : reveal.screen();
}

function draw() {
  if (!hall && lost?.status === 404) return render(document.body, noEntry("contest"));
  const time = lost && formatDuration(performance.now() - lost.since);
  render(
    document.body,
    h(
      "header.top",
      h("h1", hall?.title),
      document.fullscreenEnabled &&
        h("button.quiet", { onclick: toggleFullScreen }, t("fullScreen")),
      languageSwitch(),
    ),
    h("main.stage", content()),
    lost && h("p.stale", { role: "alert" }, icon("offline"), t("stale", { time })),
  );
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
setInterval(() => lost && draw(), 1000);
onLanguage(draw);
follow("/hall", onHall);
draw();
