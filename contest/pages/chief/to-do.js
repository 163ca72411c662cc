// @ts-check
// Before the start: the chief's own link, and what is still to do.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { words } from "../shared/words.js";
import { Fetched } from "./fetched.js";
import { api, goTo, model } from "./model.js";
import { desksNow } from "./presence.js";
import { clockOf, roomNames } from "./rooms.js";
import { save } from "./tabs/documents.js";
import { button, card, note } from "./widgets.js";

const t = words("chief.toDo");

const preparation = new Fetched(3000, { polls: true });

function ownLink() {
  const link = `${location.origin}/c/${api.contest}/chief#${api.key}`;
  const keep = () => save(new Blob([`${link}\n`]), `${api.contest}-chief.txt`);
  return [
    note("wait", h("strong", t("keep")), " ", t("keepWhy")),
    h("div.actions", h("a", { href: link }, t("link")), button(t("saveLink"), keep)),
  ];
}

export function toDoCard() {
  const hasStarted = roomNames().some(
    (/** @type {string} */ room) => clockOf(room).phase !== "ready",
  );
  if (hasStarted || model.live.clock.practice) return null;
  /** @type {import("api").Preparation | undefined} */
  const known = preparation.at("/preparation").value;
  const { teams, withdrawn } = model.setup;
  const present = [...model.live.attendance.present, ...withdrawn];
  const missing = teams.filter((/** @type {any} */ { number }) => !present.includes(number));
  const unheard = (desksNow() ?? []).filter((/** @type {any} */ desk) => desk.silent);
  const line = (/** @type {string} */ name, /** @type {number} */ count, tab = "") =>
    h(
      "li",
      h(
        "span.badge",
        { class: count ? "wait" : "good" },
        icon(count ? "waiting" : "tick"),
        t(count ? "open" : "done"),
      ),
      h("div.what", t(name), count > 0 && tab && h("small.muted", t("left", { count }))),
      count > 0 && tab && button(t("go"), () => goTo({ tab })),
    );
  return card(
    t("title"),
    ownLink(),
    known &&
      h(
        "ul.items",
        line("print", known.unprinted.length, "documents"),
        line("phones", unheard.length, "desks"),
        line("practise", Number(!known.has_practised)),
        line("checkIn", missing.length, "teams"),
      ),
  );
}
