// Under the thumb: the keypad, the desk's own teams as tiles, or the camera's picture.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { words } from "../shared/words.js";

const t = words("desk");

// Four rows of seven, or three rows of five, one of which opens the keypad.
const MOST_TILES = 27;
const MOST_NAMED_TILES = 14;

/** "camera", "tiles" or "keypad". */
export function padKind(desk, camera) {
  const { form, online, editing } = desk;
  if (form.typing || editing) return "keypad";
  if (camera.wanted && (online || !camera.needsServer)) return "camera";
  const { length } = ownTeams(desk);
  return !form.texts.team && length > 0 && length <= MOST_TILES ? "tiles" : "keypad";
}

export function pad(desk, camera) {
  const kind = padKind(desk, camera);
  return h(
    "div.pad",
    // The video stays in the page while it is covered, so that the camera need not start anew.
    camera.wanted && viewfinder(desk.form, kind === "camera"),
    kind === "tiles" && tiles(desk.form, ownTeams(desk)),
    kind === "keypad" && keypad(desk.form),
  );
}

export function ownTeams({ station: { setup } }) {
  return setup.teams.filter((team) => team[setup.role] === setup.desk);
}

function viewfinder(form, isShown) {
  return h(
    "div.viewfinder",
    { class: !isShown && "unseen" },
    h("video", { autoplay: true, playsinline: true, "aria-label": t("camera") }),
    isShown && h("button.small", { onclick: () => form.focus(form.active) }, t("keypad")),
  );
}

function tiles(form, teams) {
  const tile = ({ number, name }) => {
    const props = { "aria-label": `${t("team")} ${number}`, title: name };
    const onclick = () => form.choose("team", number);
    return h("button", { ...props, onclick }, h("b", number), h("bdi", name));
  };
  const other = { "aria-label": t("keypad"), onclick: () => form.focus("team") };
  return h(
    "div.team-tiles",
    { class: teams.length > MOST_NAMED_TILES && "dense" },
    teams.map(tile),
    h("button.aside", other, icon("keypad")),
  );
}

function keypad(form) {
  const digit = (n) => h("button", { tabindex: -1, onclick: () => form.type(n) }, n);
  const erase = { tabindex: -1, "aria-label": t("erase"), onclick: () => form.erase() };
  const next = { tabindex: -1, onclick: () => form.advance() };
  return h(
    "div.keypad",
    [..."123"].map(digit),
    h("button.aside", erase, icon("erase")),
    [..."4560789"].map(digit),
    h("button.aside", next, "OK"),
  );
}
