// The page for a link that does not work: what is wrong, and what to do about it.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { languageSwitch, words } from "./words.js";

const t = words("noEntry");

/** Why a page cannot open, if this `ApiError` is such a reason. */
export function noEntryReason(error) {
  return { 401: "wrong", 403: "role", 404: "contest" }[error?.status] ?? null;
}

/** `reason` is "missing", "wrong", "role" or "contest". */
export function noEntry(reason, ...more) {
  const page = location.hash.match(/^#(chief|lead)\b/)?.[1] ?? "desk";
  return h(
    "main.no-entry",
    icon("key"),
    h("h1", t(reason)),
    h("p", t(`${reason}Help`)),
    reason === "role" && h("a.button.primary", { href: page + location.hash }, t("open")),
    more,
    languageSwitch(),
  );
}
