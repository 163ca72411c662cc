// Keys and taps, wherever on the page they land.

import { wakeSound } from "./sound.js";

/** Someone who doubts that a tap was taken repeats it about half a second later. */
const DOUBLE_TAP_MS = 1000;
const DOUBLE_TAP_PX = 30;

let lastTap = null;
let focused = null;

export function listen(parts) {
  const { desk, camera } = parts;
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    wakeSound();
    lastTap = null;
    if (onKey(desk, parts.role, event)) event.preventDefault();
    desk.redraw();
  });
  addEventListener("input", () => {
    lastTap = null;
    desk.redraw();
  });
  addEventListener("focusin", desk.redraw);

  // The second half of a double tap must not land on whatever has taken the button's place. Nor
  // may a tap that was meant for one slip land on another, which the camera has just read.
  let before;
  let move;
  const tapBegins = (event) => {
    wakeSound();
    desk.form.endDigits(false);
    before = desk.submissions;
    move = event.target.closest("[data-move]");
    if (isSecondTap(event, move) || camera.hasJustChangedSlip) event.stopPropagation();
  };
  addEventListener("click", tapBegins, { capture: true });
  addEventListener("click", ({ target, clientX, clientY }) => {
    const entered = desk.submissions !== before;
    lastTap = { clientX, clientY, at: performance.now(), entered, move };
    if (target.closest(".work")) focused = null;
    desk.redraw();
  });
}

/** The button of a one-tap `move` may be tapped again and again, but not as it appears. */
function isSecondTap({ clientX, clientY }, move) {
  if (!lastTap || performance.now() - lastTap.at > DOUBLE_TAP_MS) return false;
  if (move ? lastTap.move : !lastTap.entered) return false;
  return Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP_PX;
}

/** Returns whether the key was used. */
function onKey(desk, role, event) {
  const { form } = desk;
  const isNoting = event.target.id === "answer";
  // By its place, too: on a Czech keyboard the top row, and so a scanner, types "+ěščřžýáíé".
  const digit = /^\d$/.test(event.key) ? event.key : event.code?.match(/^Digit(\d)$/)?.[1];
  const pressesButton = event.key === "Enter" && event.target.closest("button, a");
  if (document.querySelector(".no-entry")) return false; // No key may act on work that is not shown.
  if (!pressesButton && role.onKey?.(digit ?? event.key, event.repeat)) return true;
  if (digit) {
    if (form.hear(digit, event.timeStamp)) return true;
    if (isNoting) return false;
    desk.panelOpen = false;
    focused = null;
    if (!role.onDigit?.(digit)) form.type(digit);
    return true;
  }
  if (form.endDigits(event.key === "Enter" || event.key === "Tab")) return true;
  if (isNoting && !["Enter", "Escape"].includes(event.key)) return false;
  if (event.key === "Escape") {
    if (desk.panelOpen) desk.panelOpen = false;
    else desk.clear();
    focused = null;
    return true;
  }
  if (event.key === "Backspace") {
    form.erase();
    return true;
  }
  if (pressesButton) return event.repeat;
  const endsTyping = event.key === "Enter" && form.typing;
  const button = [...document.querySelectorAll("[data-keys]:enabled")].find((each) =>
    each.dataset.keys.split(" ").includes(event.key?.toLowerCase()),
  );
  const mayRepeat = event.key?.startsWith("Arrow") && !button?.hasAttribute("data-move");
  if (button && !endsTyping && (!event.repeat || mayRepeat)) {
    button.onclick();
    return true;
  }
  if (event.key === "Enter") form.advance();
  return event.key === "Enter";
}

/** Puts the cursor in the field that digits go to, unless the volunteer has tabbed elsewhere. */
export function keepFocus({ form, submissions }) {
  const wanted = `${form.active} ${submissions}`;
  if (wanted === focused && document.activeElement !== document.body) return;
  focused = wanted;
  document.getElementById(form.active)?.focus({ preventScroll: true });
}
