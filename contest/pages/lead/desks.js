// The room's desks: which are open, and whether their phones have sent everything.

import { closedWith } from "../shared/closing.js";
import { formatDuration } from "../shared/countdown.js";
import { h } from "../shared/dom.js";
import { deskName, words } from "../shared/words.js";

const t = words("lead");

const SILENT_MS = 20_000; // A phone reports every five seconds.

/** `onClose(desk)` is offered at last call. `presence` is null while it is unknown. */
export function deskList({ room, desks }, presence, countdown, onClose) {
  const line = ({ desk, closed, queue, last_entry }) => {
    const facts = [
      closed && t("closed"),
      queue > 0 && t("queue", { count: queue }),
      last_entry === null
        ? t("noEntry")
        : t("lastEntry", { time: formatDuration(Math.max(0, countdown.now - last_entry)) }),
    ];
    return h(
      "li",
      { "data-key": desk, class: closed && "closed" },
      h(
        "div",
        h("strong", deskName(desk).replace(`${room}, `, "")),
        h("p.muted", facts.filter(Boolean).join(" · ")),
        phoneNotes(desk, presence).map(([tone, text]) => h("span.badge", { class: tone }, text)),
      ),
      countdown.phase === "last_call" &&
        !closed &&
        h("button", { onclick: () => onClose(desk) }, t("close")),
    );
  };
  return h("section.card.desks", h("h2", t("desks")), h("ul", desks.map(line)));
}

function phonesOf(desk, presence) {
  const found = presence?.desks.find((each) => each.desk === desk);
  const isActive = found?.devices.some((device) => !device.finished);
  const silentMs = isActive ? presence.time - found.seen : 0;
  return { waiting: 0, refused: 0, seen: null, ...found, isActive, silentMs };
}

function phoneNotes(desk, presence) {
  if (!presence) return [];
  const { seen, waiting, refused, isActive, silentMs } = phonesOf(desk, presence);
  const notes = [
    seen === null && ["wait", t("noPhone")],
    silentMs > SILENT_MS && ["bad", t("silent", { time: formatDuration(silentMs) })],
    waiting > 0 && ["wait", t("waiting", { count: waiting })],
    refused > 0 && ["bad", t("refused", { count: refused })],
  ].filter(Boolean);
  return notes.length ? notes : [["good", t(isActive ? "allSent" : "finished")]];
}

/** What to say before closing this desk, or all of them, while teams or entries may be waiting. */
export function closingWarning({ desks }, presence, only) {
  const isBusy = ({ desk, queue }) => {
    const { waiting, silentMs } = phonesOf(desk, presence);
    return queue || waiting || silentMs > SILENT_MS;
  };
  const closing = closedWith(desks, only);
  const others = only ? closing.filter(({ desk }) => desk !== only) : [];
  const naming = (word, some) =>
    some.length ? t(word, { desks: some.map(({ desk }) => deskName(desk)).join("; ") }) : [];
  return [naming("closesRoom", others), naming("notDone", closing.filter(isBusy))].flat().join(" ");
}
