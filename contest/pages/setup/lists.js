// @ts-check
// The team list and the problem list: where each comes from, its columns, and its faulty rows.

import { h } from "../shared/dom.js";
import { button, card } from "../shared/widgets.js";
import { words } from "../shared/words.js";
import { fileSetting, labelled } from "./controls.js";
import { COLUMN_SECTIONS } from "./draft.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("api").ListRead} ListRead
 * @typedef {"teams" | "problems"} List
 */

const t = words("setup");
const columnName = words("column");

/**
 * @param {Draft} draft
 * @param {List} list
 * @param {ListRead} read
 */
function columnChoices(draft, list, { headings, taken }) {
  const named = headings.filter(Boolean);
  const choice = (/** @type {[string, string[]]} */ [column, found]) => {
    const path = `${COLUMN_SECTIONS[list]}.${column}`;
    const choose = (/** @type {string | string[]} */ own) =>
      draft.chooseColumn(COLUMN_SECTIONS[list], column, own);
    const chosen = [draft.get(path) ?? found].flat();
    if (column !== "members") {
      const onchange = (/** @type {any} */ event) => choose(event.target.value);
      const options = ["", ...named].map((value) => h("option", { value }, value || t("noColumn")));
      return labelled(
        columnName(column),
        h("select", { name: path, value: chosen[0] ?? "", onchange }, options),
      );
    }
    const box = (/** @type {string} */ heading) => {
      const checked = chosen.includes(heading);
      const toggled = named.filter((each) => chosen.includes(each) !== (each === heading));
      const onchange = () => choose(toggled);
      return h("label", h("input", { type: "checkbox", checked, onchange }), " ", heading);
    };
    return h("fieldset.pupils", h("legend", columnName(column)), named.map(box));
  };
  // Choosing either of these is what gives a contest its rooms.
  const places = list === "teams" && { site: taken.site ?? [], room: taken.room ?? [] };
  return h("div.settings", Object.entries({ ...taken, ...places }).map(choice));
}

/** @param {ListRead} read */
function rowsTable({ headings, taken, rows }) {
  const used = Object.values(taken).flat();
  const shown = [...headings.keys()].filter((n) => used.includes(headings[n]));
  const line = (/** @type {ListRead["rows"][0]} */ { number, cells, said }) =>
    h(
      "tr",
      h("th", number),
      shown.map((n) => h("td", h("bdi", cells[n]))),
      h(
        "td",
        said.map(([cause, refuses]) => h("p.note", { class: refuses ? "bad" : "wait" }, cause)),
      ),
    );
  const head = h(
    "tr",
    h("th", t("row")),
    shown.map((n) => h("th", headings[n])),
    h("td"),
  );
  return h("div.rows", { tabindex: 0 }, h("table", h("thead", head), h("tbody", rows.map(line))));
}

/**
 * @param {Draft} draft
 * @param {List} list
 * @param {string | undefined} sample
 * @param {unknown[]} more
 */
export function listSection(draft, list, sample, ...more) {
  const read = draft.answer.lists?.[list];
  const fromText = (/** @type {string} */ text, /** @type {string} */ name) =>
    draft.setFile(list, new File([text], `${name}.csv`));
  const onpaste = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    fromText(event.clipboardData.getData("text/plain"), t("pasted"));
  };
  return card(
    t(list),
    h("p.muted", t(`${list}Help`)),
    fileSetting(draft, list, t("chooseFile"), ".csv,.tsv,.txt,.xlsx,.xls,.ods"),
    h(
      "div.drop",
      h("input.paste", { "aria-label": t("paste"), placeholder: t("paste"), value: "", onpaste }),
      sample && button(t("useSample"), () => fromText(sample, t("sample"))),
    ),
    read && [h("h3", t("rowsRead", read)), columnChoices(draft, list, read), rowsTable(read)],
    more,
  );
}
