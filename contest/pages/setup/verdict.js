// @ts-check
// What the server says of the draft: its faults, its paper, its volunteers, or what it changes.

import { h } from "../shared/dom.js";
import { button, card } from "../shared/widgets.js";
import { errorText, words } from "../shared/words.js";
import { inFormsTerms } from "./controls.js";
import { ROLES } from "./rooms.js";

/** @typedef {import("./draft.js").Draft} Draft */

const t = words("setup");

const picture = { base64: "", address: "" };

/**
 * The pages' policy allows no `data:` address.
 * @param {string} base64
 */
function addressOf(base64) {
  if (base64 !== picture.base64) {
    URL.revokeObjectURL(picture.address);
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    Object.assign(picture, { base64, address: URL.createObjectURL(new Blob([bytes])) });
  }
  return picture.address;
}

/** @param {string} label */
const progress = (label) => h("p.progress", h("progress", { "aria-label": label }), label);

/** @param {Draft} draft */
function advice(draft) {
  const { planned, wait_s: wait, needed, checkers_per_desk: each, rooms } = draft.answer.volunteers;
  const follow = () => {
    const most = (/** @type {string} */ role) =>
      Math.max(...Object.values(rooms).map((/** @type {any} */ desks) => desks[role] ?? 0));
    const counts = ROLES.filter(most).map((role) => [role, most(role)]);
    draft.set("desks", { ...draft.get("desks"), ...Object.fromEntries(counts) });
  };
  return [
    h("p", t("planned", { planned, wait })),
    needed > planned && [h("p", t("needed", { needed, each })), button(t("follow"), follow)],
  ];
}

/**
 * @param {Draft} draft
 * @param {string} verb
 * @param {() => void} onRecord
 * @param {unknown} [more]
 */
export function verdictSection(draft, verb, onRecord, more) {
  const { answer, state, error } = draft;
  const { code, faults, message, doing, slip, pages, reprint } = answer;
  const refusal = faults?.length ? faults : code && [message];
  const notes = (/** @type {string} */ tone, /** @type {string[]} */ lines = []) =>
    lines.map((line) => h("p.note", { class: tone }, inFormsTerms(draft, line)));
  const isStale = state !== "read";
  const props = { type: "button", disabled: !draft.canRecord, onclick: onRecord };
  return card(
    t("verdict"),
    !draft.hasLists && h("p.muted", t("needsLists")),
    (state === "reading" || state === "recording") && progress(t(state)),
    error && [
      h("p.note.bad", { role: "alert" }, errorText(error)),
      state === "unread" && button(t("again"), () => draft.changed()),
    ],
    draft.hasLists &&
      state !== "unread" &&
      h(
        "div.said",
        { "aria-busy": isStale, "aria-live": "polite" },
        notes("bad", refusal || []),
        !refusal &&
          answer.id &&
          notes(
            "good",
            answer.changed ?? [t(answer.warnings?.length ? "onlyWarnings" : "noFaults")],
          ),
        more,
        reprint?.length > 0 && notes("wait", [t("reprint", { what: reprint.join("; ") })]),
        notes("wait", answer.warnings),
        slip && h("img.slip", { src: addressOf(slip), alt: t("slip") }),
        pages > 0 && h("p", t("pages", { pages })),
        answer.volunteers && advice(draft),
        doing && !isStale && progress(t(doing, { days: answer.days_played ?? 0 })),
      ),
    h("p.record", h("button.primary", props, verb)),
  );
}
