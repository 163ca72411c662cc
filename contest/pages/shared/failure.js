// @ts-check
// An error in drawing would leave the old screen up, with buttons that act on the new state.

import { h, render } from "./dom.js";
import { icon } from "./icons.js";
import { words } from "./words.js";

const t = words("shared");

/**
 * Calls `draw`. If that throws, `root` shows the error and nothing else, until a drawing succeeds.
 * @param {() => void} draw
 * @param {Element} root
 * @param {() => void} retry
 */
export function drawSafely(draw, root = document.body, retry = () => location.reload()) {
  try {
    draw();
  } catch (error) {
    const again = h("button.primary", { onclick: retry }, t("tryAgain"));
    const says = [h("h1", t("failed")), h("p", t("failedHelp")), h("p.muted", String(error))];
    render(root, h("div.failure.no-entry", { role: "alert" }, icon("warning"), says, again));
    // For the browser's console. Thrown from here, it would also end the caller's polling.
    setTimeout(() => {
      throw error;
    });
  }
}
