// The server's own state: its alarms, which stand above every tab, its backups, and a restore.

import { formatDuration } from "../shared/countdown.js";
import { h } from "../shared/dom.js";
import { deskName, errorText, formatTime, hasWords, words } from "../shared/words.js";
import { Fetched } from "./fetched.js";
import { countdown, model } from "./model.js";
import { desksNow } from "./presence.js";
import { ruleButton } from "./rulings/simple.js";
import { card, note, table } from "./widgets.js";

const t = words("chief.server");
const alarmWords = words("alarm");

const MILD = ["disk_low", "worker_down", "redis_unsafe"];

const alarms = new Fetched(3000, { polls: true, timeoutMs: 12_000 });
const restore = new Fetched(5000, { polls: true });

function alarmNote({ kind, code, values }) {
  const title = [code, kind].map((name) => `${name}_title`).find((key) => hasWords(`alarm.${key}`));
  return note(
    MILD.includes(kind) ? "wait" : "bad",
    title && h("strong", `${alarmWords(title)}. `),
    hasWords(`alarm.${code}`) ? alarmWords(code, values) : errorText({ code }),
    code === "rounds_failed" && model.setup && h("div.actions", ruleButton("play_failed_rounds")),
  );
}

/** They need nothing else to have loaded. */
export function alarmNotes() {
  const { value, error } = alarms.at("/alarms");
  const failure = model.lost ?? error;
  return h(
    "div.alarms",
    failure && note("bad", h("strong", errorText(failure)), " ", t("stale")),
    value?.alarms.map(alarmNote),
  );
}

export function backupsCard() {
  const { value } = alarms.at("/alarms");
  const ageText = (job) => {
    if (!job) return h("span.badge.wait", t("notRunning"));
    if (job.age_ms === null) return t("notYet");
    return t("age", { time: formatDuration(job.age_ms), seq: job.seq });
  };
  const line = (name) => h("li", h("strong", t(name)), ageText(value[name]));
  return value && card(t("backups"), h("ul.items", ["backup", "verification"].map(line)));
}

/** After a restore, what each desk has sent again. */
export function restoreCard() {
  const { value } = restore.at("/restore");
  if (!value?.restore || countdown.phase === "final") return null;
  const { seq, time } = value.restore;
  const desks = desksNow() ?? [];
  const known = (desk) => desks.find((each) => each.desk === desk);
  const line = ({ desk, resent }) =>
    h(
      "tr",
      h("th", { scope: "row" }, deskName(desk)),
      h("td", resent || known(desk)?.seen >= time ? resent : t("notBack")),
      h("td", known(desk)?.refused || "–"),
    );
  return card(
    t("restore"),
    h("p", t("restored", { seq, time: formatTime(time) })),
    table([t("desk"), t("resent"), t("refused")], value.desks.map(line), { class: "resent" }),
  );
}
