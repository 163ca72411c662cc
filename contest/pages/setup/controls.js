// @ts-check
// Controls that each edit one of a draft's settings.

import { h } from "../shared/dom.js";
import { button } from "../shared/widgets.js";
import { words } from "../shared/words.js";

/** @typedef {import("./draft.js").Draft} Draft */

const t = words("setup");

/** @type {Map<string, string>} The label of each setting that has been drawn, by its key. */
const labels = new Map();

/**
 * The form's user has seen no contest file, so its keys and files are called as on the page.
 * @param {Draft} draft
 * @param {string} said
 */
export function inFormsTerms(draft, said) {
  const labelOf = (/** @type {string} */ key) => labels.get(key) ?? key;
  const nameOf = (/** @type {string} */ list) => draft.files.get(list)?.name ?? t(list);
  return said
    .replace(/^contest\.toml(?:, \S+ \d+)?(?:, ([\w.]+)|: )/, (_, key = "") => labelOf(key))
    .replace(/^(teams|problems)\.\w+/, (_, list) => nameOf(list))
    .replace(/^(\S+ )((?:rules|desks|diplomas)\.\w+|title)/, (_, word, key) => word + labelOf(key));
}

/**
 * @param {string} label
 * @param {unknown} control
 */
export const labelled = (label, control) => h("label.setting", h("span", label), control);

/**
 * What is not a whole number goes to the server as it is, which says what is wrong with it.
 * @param {string} typed
 */
export const asNumber = (typed) => (/^\d{1,9}$/.test(typed) ? Number(typed) : typed || undefined);

/**
 * @param {Draft} draft
 * @param {string} path
 * @param {string} label
 * @param {{read?: (typed: string) => unknown, show?: (value: any) => string}} [how]
 */
export function typedSetting(
  draft,
  path,
  label,
  { read = (typed) => typed || undefined, show = String } = {},
) {
  const value = draft.get(path);
  labels.set(path, label);
  const oninput = (/** @type {any} */ event) => draft.set(path, read(event.target.value));
  return labelled(
    label,
    h("input", { name: path, value: value === undefined ? "" : show(value), oninput }),
  );
}

/**
 * A file can also be dropped anywhere on it.
 * @param {Draft} draft
 * @param {string} path
 * @param {string} label
 * @param {string} accept
 */
export function fileSetting(draft, path, label, accept) {
  labels.set(path, label);
  const name = draft.files.get(path)?.name ?? (draft.get(path) && t("asStored"));
  // A copy, since a browser refuses to send a file that was saved again after it was chosen.
  const take = async (/** @type {File | undefined} */ file) =>
    file && draft.setFile(path, new File([await file.arrayBuffer()], file.name));
  const onchange = async (/** @type {any} */ { target }) => {
    await take(target.files[0]);
    target.value = "";
  };
  const ondrop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  };
  const isNeeded = path === "teams" || path === "problems";
  return h(
    "div.drop",
    { ondrop, ondragover: (/** @type {Event} */ event) => event.preventDefault() },
    h("label.button", label, h("input.unseen", { type: "file", name: path, accept, onchange })),
    name ? h("bdi", name) : h("span.muted", t("orDrop")),
    name && !isNeeded && button(t("remove"), () => draft.setFile(path, null)),
  );
}
