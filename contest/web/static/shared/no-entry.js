// The page for a link that does not work: what is wrong, and what to do about it.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { languageSwitch, words } from "./words.js";

const t = words({
  missing: ["This link has no key", "V odkazu chybí klíč"],
  missingHelp: [
    "Scan the QR code on your desk card, or open the whole link, including the part after #.",
    "Načtěte QR kód z kartičky svého stolu, nebo otevřete celý odkaz včetně části za znakem #.",
  ],
  wrong: ["This key does not work", "Tento klíč neplatí"],
  wrongHelp: [
    "It is mistyped, or it has been replaced. Scan your desk card again, or ask the chief for a new link.",
    "Je v něm překlep, nebo byl vyměněn. Načtěte znovu kartičku stolu, nebo požádejte hlavního organizátora o nový odkaz.",
  ],
  role: ["This key is for another page", "Tento klíč patří k jiné stránce"],
  roleHelp: [
    "Open the page that it belongs to, or ask the chief for the right link.",
    "Otevřete stránku, ke které patří, nebo požádejte hlavního organizátora o správný odkaz.",
  ],
  contest: ["There is no such contest here", "Taková soutěž tu není"],
  contestHelp: [
    "Check the address and the Wi-Fi network, or ask the chief for the right link.",
    "Zkontrolujte adresu a síť Wi-Fi, nebo požádejte hlavního organizátora o správný odkaz.",
  ],
  open: ["Open its page", "Otevřít správnou stránku"],
});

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
