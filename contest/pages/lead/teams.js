// @ts-check
// The room's check-in. It is open until the clock starts.

import { h } from "../shared/dom.js";
import { errorText, words } from "../shared/words.js";

const t = words("lead");

/**
 * @param {import("api").LeadView} view
 * @param {import("api").SetupView} setup
 * @param {import("../shared/check-in.js").CheckIn} checkIn
 */
export function checkInCard(view, { teams, withdrawn }, checkIn) {
  const { here, unsaved, error } = checkIn.read(view);
  const { phase } = view.clock;
  const own = teams.filter(({ number, room }) => room === view.room && !withdrawn.includes(number));
  const line = (/** @type {(typeof teams)[0]} */ { number, name, school }) =>
    h(
      "label",
      { "data-key": number },
      h("input", {
        type: "checkbox",
        checked: here.has(number),
        disabled: phase === "final" || view.attendance.played.includes(number),
        onchange: (/** @type {any} */ event) => checkIn.set([number], event.target.checked),
      }),
      h("span", `#${number} `, h("bdi", name), h("small.muted", school)),
    );
  const count = own.filter(({ number }) => here.has(number)).length;
  const trouble = t("unsaved", { teams: unsaved.join(", "), count: unsaved.length });
  return h(
    "details.card.check-in",
    { open: phase === "ready" },
    h("summary", t("checkIn", { here: count, count: own.length })),
    own.map(line),
    error && h("p.note.bad", { role: "alert" }, trouble, " ", errorText(error)),
  );
}
