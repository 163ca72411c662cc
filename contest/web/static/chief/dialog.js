// The one modal dialog. The browser keeps the focus inside it, and Escape closes it.

import { h, render } from "../shared/dom.js";
import { onRedraw, redraw } from "./model.js";

const element = h("dialog", { "aria-labelledby": "dialog-title" });
let content = null;

element.addEventListener("close", () => {
  if (!element.open) content = null;
  redraw();
});
onRedraw(() => render(element, content?.()));

/** Shows `draw()` until it is closed, and keeps it up to date. */
export function openDialog(draw) {
  element.close();
  content = draw;
  document.body.append(element);
  element.replaceChildren();
  render(element, draw());
  element.showModal();
}

/** With `draw`, only if that is still what it shows. */
export function closeDialog(draw = content) {
  if (draw === content) element.close();
}

export function dialogTitle(text) {
  return h("h2", { id: "dialog-title" }, text);
}
