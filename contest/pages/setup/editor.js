// @ts-check
// The set-up's form, as /new and the console show it.

import { h } from "../shared/dom.js";
import { card } from "../shared/widgets.js";
import { words } from "../shared/words.js";
import { asNumber, fileSetting, labelled, typedSetting } from "./controls.js";
import { PUBLICITY } from "./draft.js";
import { listSection } from "./lists.js";
import { roomsSection } from "./rooms.js";

/** @typedef {import("./draft.js").Draft} Draft */

const t = words("setup");

const MINUTES = {
  read: (/** @type {string} */ typed) => (/^\d+$/.test(typed) ? `${typed}m` : typed),
  show: (/** @type {string} */ duration) => duration.replace(/^(\d+)m$/, "$1"),
};

/** @param {Draft} draft */
function publicity(draft) {
  const { standings = "hidden", freeze = "0m" } = draft.get("hall") ?? {};
  const live = /^0\D*$/.test(freeze) ? "everything" : "untilLate";
  const chosen = standings === "hidden" ? "nothing" : live;
  const option = (/** @type {[string, object]} */ [name, hall]) => {
    const onchange = () => draft.set("hall", hall);
    const radio = h("input", { type: "radio", name: "hall", checked: name === chosen, onchange });
    return h("label", radio, " ", t(name));
  };
  return h("fieldset", h("legend", t("publicity")), Object.entries(PUBLICITY).map(option));
}

/** @param {Draft} draft */
function siteDates(draft) {
  const sites = new Set(Object.values(draft.get("rooms") ?? {}).map((room) => room.site));
  const own = draft.get("diplomas.sites") ?? {};
  const field = (/** @type {string} */ site) => {
    const oninput = (/** @type {any} */ { target }) =>
      draft.set("diplomas.sites", {
        ...own,
        [site]: target.value ? { ...own[site], date: target.value } : undefined,
      });
    return labelled(t("dateAt", { site }), h("input", { value: own[site]?.date ?? "", oninput }));
  };
  return sites.size > 1 && [...sites].filter(Boolean).map(field);
}

/** @param {Draft} draft */
function problemExtras(draft) {
  const onchange = (/** @type {any} */ event) =>
    draft.set("formulas", event.target.checked ? "latex" : "");
  const checked = Boolean(draft.get("formulas"));
  return [
    h("p", h("label", h("input", { type: "checkbox", checked, onchange }), " ", t("formulas"))),
    fileSetting(draft, "statements", t("statements"), ".pdf"),
    fileSetting(draft, "solutions", t("solutions"), ".pdf"),
  ];
}

/**
 * @param {Draft} draft
 * @param {import("api").GameStarter} game
 * @param {Record<string, string>} [samples]
 */
export function editorSections(draft, game, samples) {
  const world = draft.get("world");
  const oninput = (/** @type {any} */ event) => draft.set("world", event.target.value);
  const { desks } = /** @type {any} */ (game.settings);
  return [
    listSection(draft, "teams", samples?.teams),
    listSection(draft, "problems", samples?.problems, problemExtras(draft)),
    roomsSection(draft, desks.drawers > 0),
    card(
      t("play"),
      h(
        "div.settings",
        typedSetting(draft, "rules.duration", t("duration"), MINUTES),
        typedSetting(draft, "rules.hand", t("hand"), { read: asNumber }),
        typedSetting(draft, "rules.give_ups", t("giveUps"), { read: asNumber }),
      ),
      publicity(draft),
      typeof world === "string" &&
        labelled(
          t("world"),
          h("textarea.world", { rows: 14, spellcheck: "false", value: world, oninput }),
        ),
    ),
    card(
      t("diplomas"),
      h(
        "div.settings",
        typedSetting(draft, "diplomas.date", t("date")),
        siteDates(draft),
        typedSetting(draft, "diplomas.website", t("website")),
      ),
      fileSetting(draft, "diplomas.logo", t("logo"), ".png,.jpg,.jpeg,.svg,.pdf"),
    ),
  ];
}
