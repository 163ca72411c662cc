// @ts-check
// Announcements, with the rooms that have read them out, and the calls for help.

import { Calls } from "../shared/calls.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { deskName, formatTime, language, languageChoices, words } from "../shared/words.js";
import { api, countdown, model } from "./model.js";
import { roomNames } from "./rooms.js";
import { choice, flag, oneOrAll, roomOrAll, text } from "./rulings/fields.js";
import { describeChanges } from "./rulings/preview.js";
import { ruleButton } from "./rulings/simple.js";
import { postRuling } from "./sender.js";
import { announceFailure } from "./toast.js";
import { card, note } from "./widgets.js";

/** @typedef {import("api").Announcement} Announcement */

const t = words("chief.messages");

const TEXT = { tag: "textarea", rows: 2, maxlength: 500 };

export const calls = new Calls(api);

export function callsBand() {
  return calls.show(countdown.now, ({ seq }) =>
    postRuling({ type: "close_call", seq }).catch(announceFailure),
  );
}

/** @param {Announcement} announcement */
function announcementLine({ seq, time, by, text: said, to, rooms, acknowledged }) {
  /** @type {string[]} */
  const reached = rooms.length ? rooms : roomNames();
  const unread = reached.filter((room) => !acknowledged.includes(room));
  const badge = (/** @type {string} */ room) => {
    const [tone, mark, word] = unread.includes(room)
      ? ["wait", "waiting", "unread"]
      : ["good", "tick", "read"];
    return h("span.badge", { class: tone, title: t(word) }, icon(mark), room || t(word));
  };
  const options = { more: () => h("blockquote", said), describe: () => "" };
  const fields = oneOrAll("room", unread.filter(Boolean));
  return h(
    "li",
    { "data-key": seq },
    h(
      "div.what.wide",
      h("bdi", said),
      h("small.muted", [t(to), deskName(by), formatTime(time)].join(" · ")),
    ),
    h("div.actions", reached.map(badge)),
    h(
      "div.actions",
      unread.length > 0 && ruleButton("acknowledge", { seq }, { ...options, fields }),
      ruleButton("retract", { seq }, options),
    ),
  );
}

export function announcementsCard() {
  const audiences = ["teams", "staff"].map((to) => [to, t(to)]);
  const fields = [text("text", TEXT), choice("to", audiences, t("to")), ...roomOrAll()];
  const describe = (/** @type {any} */ _, /** @type {any} */ { values }) =>
    note("good", t(values.to === "staff" ? "staffSee" : "teamsSee"));
  return card(
    t("title"),
    h("ul.items.announcements", model.live.announcements.map(announcementLine).reverse()),
    h("div.actions", ruleButton("announce", {}, { fields, describe })),
  );
}

/**
 * The options of a problem's ruling that tells the teams in the same step, unless that is unticked.
 * @param {{fields: object[], initial?: object, ruling: (values: any) => object}} options
 */
export function withAnnouncement({ fields, initial, ruling }) {
  const own = text("told", { ...TEXT, optional: true, label: t("ownText") });
  return {
    fields: [...fields, flag("tell", t("tell")), choice("lang", languageChoices()), own],
    initial: { ...initial, tell: true, lang: language() },
    ruling: (/** @type {any} */ { tell, told, lang, ...values }) =>
      tell
        ? { type: "announce_change", command: ruling(values), text: told, lang }
        : ruling(values),
    describe: (/** @type {any} */ reply) => [
      reply.commands[1] && note("good", t("willSee"), " ", h("q", reply.commands[1].text)),
      describeChanges(reply),
    ],
  };
}
