// @ts-check
// Announcements and the call for help. Each takes a line above the work, and never covers it.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { deskName, errorText, formatTime, words } from "../shared/words.js";
import { DEVICE } from "./presence.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("api").Announcement} Announcement
 */

const t = words("desk");

/**
 * @param {Desk} desk
 * @param {{type: string, team?: number, seq?: number}} command
 */
function send(desk, command) {
  const marks = { device: DEVICE, practice: desk.station.inPractice };
  desk.submissions += 1;
  desk.call.send({ ...command, ...marks });
}

/** @param {Desk} desk */
export function helpButton(desk) {
  const onclick = () => send(desk, { type: "call_for_help", team: desk.registration?.number });
  const name = t("callForHelp");
  return h("button.quiet", { "aria-label": name, title: name, onclick }, icon("hand"));
}

/** @param {Desk} desk */
export function callStrip(desk) {
  const { status, attempt, seq } = desk.call;
  if (!status) return null;
  const isUnheard = status === "unheard";
  const dismiss = () => {
    desk.submissions += 1;
    desk.call.attempt = null;
  };
  const close = () => send(desk, { type: "close_call", seq });
  const isRefused = isUnheard && attempt.error && attempt.error.code !== "unreachable";
  return h(
    "div.call",
    { class: isUnheard ? "bad" : "wait" },
    icon("hand"),
    h("span", isRefused ? errorText(attempt.error) : t(`call_${status}`)),
    isUnheard && h("button.small", { onclick: dismiss }, t("dismiss")),
    !isUnheard && seq && h("button.small", { onclick: close }, t("closeCall")),
  );
}

/**
 * The newest unread one. A tap shows them all in full.
 * @param {Desk} desk
 */
export function announcementStrip(desk) {
  const { unread } = desk.announcements;
  if (!unread.length) return null;
  const onclick = () => {
    desk.announcements.markRead();
    desk.panelOpen = true;
  };
  return h(
    "button.announcement",
    { onclick },
    icon("sound"),
    h("bdi", unread[0].text),
    unread.length > 1 && h("b", `+${unread.length - 1}`),
    icon("right"),
  );
}

/** @param {Desk} desk */
export function announcementList({ announcements: { standing } }) {
  const line = (/** @type {Announcement} */ { seq, time, by, to, text }) => {
    const about = [formatTime(time), deskName(by), t(`announcedTo_${to}`)].join(" · ");
    return h("li", { "data-key": seq }, h("div.what", h("p", h("bdi", text)), h("small", about)));
  };
  const list = h("ol.lines", standing.map(line));
  return standing.length > 0 && h("section.announcements", h("h2", t("announcements")), list);
}
