// A room lead's page: the room's clock, its messages, its check-in and its desks.

import { Api, rest } from "../shared/api.js";
import { Calls } from "../shared/calls.js";
import { CheckIn } from "../shared/check-in.js";
import { Countdown, formatDuration } from "../shared/countdown.js";
import { h, render } from "../shared/dom.js";
import { drawSafely } from "../shared/failure.js";
import { icon } from "../shared/icons.js";
import { noEntry, noEntryReason } from "../shared/no-entry.js";
import {
  deskName,
  languageSwitch,
  onLanguage,
  phaseName,
  useGame,
  useRooms,
  words,
} from "../shared/words.js";
import { announcementsCard } from "./announcements.js";
import { closingWarning, deskList } from "./desks.js";
import { Question } from "./question.js";
import { checkInCard } from "./teams.js";

const t = words("lead");

const POLL_MS = 3000;
const COMMANDS = {
  ready: ["start_clock"],
  running: ["pause_clock", "extend_clock", "end_play"],
  paused: ["resume_clock", "extend_clock", "end_play"],
  last_call: ["close_desk", "extend_clock"],
  closed: ["extend_clock"],
  final: [],
};

const api = Api.ofPage();
const countdown = new Countdown(draw);
const question = new Question(api, draw);
const calls = new Calls(api);
const checkIn = new CheckIn(api, draw);
const known = { setup: null, roster: null, room: null, presence: null };
let lost = null;

function onRoom(view) {
  const before = known.room;
  known.room = view;
  countdown.set(view.clock);
  calls.set(view.calls);
  if (!before) poll();
  else if (before.roster !== view.roster) refresh();
  draw();
}

function onStatus(error) {
  lost = error && { since: lost?.since ?? performance.now(), error };
  draw();
}

/** The set-up when it has changed, and the desks' phones. The stream reports any outage. */
async function refresh() {
  try {
    const { roster } = known.room;
    const setup = roster !== known.roster && (await api.get("/setup"));
    if (setup && roster === known.room.roster) {
      Object.assign(known, { setup, roster });
      useGame(setup.game);
      useRooms(setup.rooms);
      document.title = `${known.room.room} · ${setup.title}`;
    }
    known.presence = await api.get("/presence");
  } catch {
    known.presence = null;
  }
  draw();
}

async function poll() {
  for (;;) {
    await refresh();
    do await rest(POLL_MS);
    while (document.hidden);
  }
}

/** The server takes a lead's command for its own room. */
function ask(command, about) {
  question.open({ ...command, ...(known.room.clock.practice && { practice: true }) }, about);
}

function clockCard() {
  const { phase, text } = countdown;
  const { one_clock: oneClock } = known.setup;
  const commands = COMMANDS[phase].filter((type) => !oneClock || type === "close_desk");
  const isChiefs = oneClock && (phase === "ready" || phase === "running");
  const button = (type, index) =>
    h(
      "button",
      {
        "data-key": type,
        class: index === 0 && phase !== "closed" && "primary",
        onclick: () => ask({ type }),
      },
      t(type),
    );
  return h(
    "section.card.clock",
    { "data-phase": phase },
    h("p.time", { role: "timer" }, text),
    h("p.phase", { role: "status" }, h("strong", phaseName(phase))),
    h("p.muted", isChiefs ? t("oneClock") : t(`${phase}Help`)),
    h("div.actions", commands.map(button)),
  );
}

function keyTrouble() {
  if (!api.key) return "missing";
  return api.key.startsWith("chief.") ? "role" : noEntryReason(lost?.error);
}

function draw() {
  drawSafely(drawPage);
}

function drawPage() {
  const reason = keyTrouble();
  if (reason) return render(document.body, noEntry(reason));
  const { room, setup, presence } = known;
  const time = lost && formatDuration(performance.now() - lost.since);
  const warning = () =>
    question.command?.type === "close_desk" &&
    closingWarning(room, presence, question.command.desk);
  const closeCall = ({ seq, desk }) => ask({ type: "close_call", seq }, deskName(desk));
  render(
    document.body,
    h("header.top", h("div", h("h1", room?.room), h("p", setup?.title)), languageSwitch()),
    h(
      "div.sticky",
      room?.clock.practice && h("p.practice", { role: "status" }, t("practice")),
      lost && h("p.stale", { role: "alert" }, icon("offline"), t("stale", { time })),
      setup && calls.show(countdown.now, closeCall),
    ),
    room && setup
      ? h(
          "main",
          { inert: Boolean(question.command) },
          clockCard(),
          announcementsCard(room, ask),
          checkInCard(room, setup, checkIn),
          deskList(room, presence, countdown, (desk) => ask({ type: "close_desk", desk })),
        )
      : h("main", h("p.muted", t("connecting"))),
    question.command && question.show(room.room, countdown, warning()),
  );
}

setInterval(draw, 1000);
onLanguage(draw);
if (api.key) api.follow("/room", onRoom, onStatus);
draw();
