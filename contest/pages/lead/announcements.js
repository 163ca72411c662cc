// @ts-check
// The announcements that reach the room. One that is not yet read out stands out.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { formatTime, words } from "../shared/words.js";

/**
 * @typedef {import("api").Announcement} Announcement
 * @typedef {(command: object, about?: string) => void} Ask
 */

const t = words("lead");

/**
 * @param {import("api").LeadView} view
 * @param {Ask} ask
 */
export function announcementsCard({ room, announcements }, ask) {
  const line = (/** @type {Announcement} */ { seq, time, text, to, rooms, acknowledged }) => {
    const isRead = acknowledged.includes(room);
    const asks = (/** @type {string} */ type) => ({ onclick: () => ask({ type, seq }, text) });
    return h(
      "li",
      { "data-key": seq, class: !isRead && "unread" },
      h("small.muted", t(to === "teams" ? "toTeams" : "toStaff"), ` · ${formatTime(time)}`),
      h("p", h("bdi", text)),
      h(
        "div.actions",
        isRead
          ? h("span.badge.good", icon("tick"), t("readOut"))
          : h("button.primary", asks("acknowledge"), t(to === "teams" ? "acknowledge" : "passOn")),
        rooms.length === 1 && h("button", asks("retract"), t("retract")),
      ),
    );
  };
  const button = (/** @type {string} */ type) =>
    h("button", { onclick: () => ask({ type }) }, t(type));
  return h(
    "section.card.announcements",
    { "aria-label": t("announcements") },
    h("ul", { "aria-live": "polite" }, announcements.map(line).reverse()),
    h("div.actions", button("announce"), button("call_for_help")),
  );
}
