// Faults of the machinery. They stand above every tab, and need nothing else to have loaded.

import { h } from "../shared/dom.js";
import { errorText, hasWords, words } from "../shared/words.js";
import { Fetched } from "./fetched.js";
import { model } from "./model.js";
import { note } from "./widgets.js";

const t = words("chief.shell");
const alarmName = words("alarm");

const alarms = new Fetched(3000, { polls: true, timeoutMs: 12_000 });
const MILD = ["disk_low", "worker_down", "redis_unsafe", "backup_failed"];

export function alarmNotes() {
  const { value, error } = alarms.at("/alarms");
  const failure = model.lost ?? error;
  const line = ({ kind, message }) =>
    note(
      MILD.includes(kind) ? "wait" : "bad",
      hasWords(`alarm.${kind}_title`) && h("strong", `${alarmName(`${kind}_title`)}. `),
      h("span.detail", { lang: "en" }, message),
    );
  return h(
    "div.alarms",
    failure && note("bad", h("strong", errorText(failure)), " ", t("stale")),
    value?.alarms.map(line),
  );
}
