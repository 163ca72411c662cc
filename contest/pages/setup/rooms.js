// @ts-check
// The rooms, their desks, and who sits where.

import { h } from "../shared/dom.js";
import { button, card } from "../shared/widgets.js";
import { words } from "../shared/words.js";
import { asNumber, labelled, typedSetting } from "./controls.js";

/** @typedef {import("./draft.js").Draft} Draft */

const t = words("setup");

export const ROLES = ["checkers", "swappers", "drawers"];

/** @param {Draft} draft */
function roomRows(draft) {
  /** @type {[string, Record<string, any>][]} */
  const rooms = Object.entries(draft.get("rooms") ?? {});
  const isFree = (/** @type {string} */ name) => name && rooms.every(([other]) => other !== name);
  const row = (/** @type {(typeof rooms)[0]} */ [name, room], /** @type {number} */ n) => {
    const put = (/** @type {typeof rooms} */ ...own) =>
      draft.set("rooms", Object.fromEntries([...rooms.slice(0, n), ...own, ...rooms.slice(n + 1)]));
    const field = (/** @type {string} */ key, /** @type {(typed: string) => unknown} */ read) => {
      const oninput = (/** @type {any} */ event) =>
        put([name, { ...room, [key]: read(event.target.value) }]);
      return labelled(t(key), h("input", { name: key, value: String(room[key] ?? ""), oninput }));
    };
    const rename = (/** @type {any} */ { target }) => {
      const isTaken = target.value && target.value !== name && !isFree(target.value);
      target.setCustomValidity(isTaken ? t("roomTaken") : "");
      if (target.reportValidity() && target.value) put([target.value, room]);
    };
    return h(
      "div.settings.room",
      labelled(t("room"), h("input", { name: "room", value: name, oninput: rename })),
      field("site", (typed) => typed || undefined),
      field("capacity", asNumber),
      button(t("remove"), () => put()),
    );
  };
  const add = () => {
    const name = [...rooms.keys(), rooms.length].map((n) => `M${n + 1}`).find(isFree);
    const { site, capacity = 24 } = rooms[rooms.length - 1]?.[1] ?? {};
    draft.set("rooms", { ...draft.get("rooms"), [name]: { site, capacity } });
  };
  return [rooms.map(row), h("p", button(t("addRoom"), add))];
}

/**
 * @param {Draft} draft
 * @param {boolean} hasDrawers
 */
export function roomsSection(draft, hasDrawers) {
  const count = (/** @type {string} */ role) =>
    typedSetting(draft, `desks.${role}`, t(role), { read: asNumber });
  const seats = (/** @type {import("api").RoomSeating} */ { room, teams }) =>
    h(
      "details",
      h("summary", t("seated", { room, count: teams.length })),
      h(
        "ul",
        teams.map((team) => h("li", h("bdi", team))),
      ),
    );
  return card(
    t("rooms"),
    h("p.muted", t("roomsHelp")),
    roomRows(draft),
    draft.answer.seating?.map(seats),
    h("h3", t("desks")),
    h("div.settings", ROLES.slice(0, hasDrawers ? 3 : 2).map(count)),
  );
}
