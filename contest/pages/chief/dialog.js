// The one modal dialog. The browser keeps the focus inside it, and Escape closes it.

import { h, render } from "../shared/dom.js";
import { drawSafely } from "../shared/failure.js";
import { onRedraw, redraw } from "./model.js";

const element = h("dialog", { "aria-labelledby": "dialog-title" });
let shown = null;

element.addEventListener("close", () => element.open || closeDialog());
addEventListener("popstate", () => closeDialog());
onRedraw(() => drawSafely(() => render(element, shown?.draw()), element));

/** Shows `draw()` until it is closed, and keeps it up to date. */
export function openDialog(draw, onClose) {
  closeDialog();
  shown = { draw, onClose };
  document.body.append(element);
  element.replaceChildren();
  render(element, draw());
  element.showModal();
}

/** With `draw`, only if that is still what it shows. */
export function closeDialog(draw = shown?.draw) {
  if (!shown || draw !== shown.draw) return;
  shown.onClose?.();
  shown = null;
  element.close();
  redraw();
}

export const isDialogOpen = () => shown !== null;

export function dialogTitle(text) {
  return h("h2", { id: "dialog-title" }, text);
}
