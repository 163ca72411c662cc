// A room lead's page: the room's clock, and the state of its desks.

import { Api, rest } from "../shared/api.js";
import { Countdown, formatDuration } from "../shared/countdown.js";
import { h, render } from "../shared/dom.js";
import { drawSafely } from "../shared/failure.js";
import { icon } from "../shared/icons.js";
import { noEntry, noEntryReason } from "../shared/no-entry.js";
import {
  languageSwitch,
  onLanguage,
  phaseName,
  useGame,
  useRooms,
  words,
} from "../shared/words.js";
import { deskList, waitingWarning } from "./desks.js";
import { Question } from "./question.js";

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
const known = { setup: null, roster: null, room: null, presence: null };
let lost = null;

function onRoom(view) {
  const isFirst = !known.room;
  known.room = view;
  countdown.set(view.clock);
  if (isFirst) poll();
  draw();
}

function onStatus(error) {
  lost = error && { since: lost?.since ?? performance.now(), error };
  draw();
}

/** The set-up when it has changed, and the desks' phones. The stream reports any outage. */
async function poll() {
  for (;;) {
    try {
      const { roster } = known.room;
      if (roster !== known.roster) {
        Object.assign(known, { setup: await api.get("/setup"), roster });
        useGame(known.setup.game);
        useRooms(known.setup.rooms);
        document.title = `${known.room.room} · ${known.setup.title}`;
      }
      known.presence = await api.get("/presence");
    } catch {
      known.presence = null;
    }
    draw();
    do await rest(POLL_MS);
    while (document.hidden);
  }
}

function ask(type, desk) {
  const { room, clock } = known.room;
  question.open({
    type,
    ...(desk ? { desk } : { room }),
    ...(clock.practice && { practice: true }),
  });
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
        onclick: () => ask(type),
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
    waitingWarning(room, presence, question.command.desk);
  render(
    document.body,
    room?.clock.practice && h("p.practice", { role: "status" }, t("practice")),
    h("header.top", h("div", h("h1", room?.room), h("p", setup?.title)), languageSwitch()),
    lost && h("p.stale", { role: "alert" }, icon("offline"), t("stale", { time })),
    room && setup
      ? h(
          "main",
          { inert: Boolean(question.command) },
          clockCard(),
          deskList(room, presence, countdown, (desk) => ask("close_desk", desk)),
        )
      : h("main", h("p.muted", t("connecting"))),
    question.command && question.show(room.room, countdown, warning()),
  );
}

setInterval(draw, 1000);
onLanguage(draw);
if (api.key) api.follow("/room", onRoom, onStatus);
draw();
