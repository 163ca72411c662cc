// A desk's link as a QR code, and the address at which phones reach the server.

import { h, svg } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";
import { deskName, words } from "../shared/words.js";
import { closeDialog, dialogTitle, openDialog } from "./dialog.js";
import { Fetched } from "./fetched.js";
import { redraw } from "./model.js";
import { button, labelled, note, whenFetched } from "./widgets.js";

const t = words("chief.desks");

const QUIET_ZONE = 4;

let typedAddress = recall("address") ?? location.origin;

/** The origin that was typed, or null if it is none. */
export function address() {
  const text = typedAddress.trim();
  try {
    return new URL(/^https?:\/\//i.test(text) ? text : `http://${text}`).origin;
  } catch {
    return null;
  }
}

export function addressField() {
  const oninput = (event) => {
    typedAddress = event.target.value;
    remember("address", typedAddress === location.origin ? null : typedAddress || null);
    redraw();
  };
  const isLocal = /\/\/(127\.|localhost\b|\[::1\]|0\.0\.0\.0)/.test(address());
  return [
    labelled(t("address"), h("input", { value: typedAddress, inputmode: "url", oninput })),
    !address() && note("bad", t("badAddress")),
    isLocal && note("wait", t("localAddress")),
  ];
}

export function showLink(desk) {
  const link = new Fetched(5000);
  const picture = ({ url, qr }) => [
    qrCode(qr, t("qrOf", { desk: deskName(desk) })),
    h("a.url", { href: url, target: "_blank" }, url),
  ];
  openDialog(() =>
    h(
      "div.desk-link",
      h(
        "div.body",
        dialogTitle(deskName(desk)),
        h("p", t(desk.startsWith("lead") ? "leadLinkHelp" : "linkHelp")),
        address() &&
          whenFetched(
            link.at(`/desks/${desk}/link?address=${encodeURIComponent(address())}`),
            picture,
          ),
        addressField(),
      ),
      h(
        "footer",
        button(t("done"), () => closeDialog(), { class: "primary", autofocus: true }),
      ),
    ),
  );
}

function qrCode(rows, label) {
  const size = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  const props = { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label };
  return svg("svg.qr", props, svg("path", { d: modules.join("") }));
}
