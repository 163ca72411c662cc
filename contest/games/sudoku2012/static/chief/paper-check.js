// The paper check, with the hands on the keyboard: team, sheet, nine rows, next.

import { Fetched } from "/static/chief/fetched.js";
import { model, redraw, teamNumbered, update } from "/static/chief/model.js";
import { rule } from "/static/chief/rulings/simple.js";
import { Sender } from "/static/chief/sender.js";
import { discardButton } from "/static/chief/unchecked.js";
import { button, card, labelled, note, sendingNote } from "/static/chief/widgets.js";
import { h } from "/static/shared/dom.js";
import { errorText, words } from "/static/shared/words.js";
import { BLANK, cellsDiffering, sheetGrid } from "../grid.js";
import { PaperGrid, pastedRows } from "./paper-grid.js";
import { adoptButton, keepButton } from "./paper-rulings.js";
import { ARROWS, PaperTyping } from "./paper-typing.js";

const t = words("chief.paper");

const KEYS = [
  ["1–9", "keyDigit"],
  ["0  .", "keyGap"],
  ["Enter", "keyEnter"],
  ["=", "keySame"],
  ["Ctrl+Enter", "keyRecord"],
  ["Esc", "keyTeam"],
];

const board = new Fetched(1000);
const sender = new Sender();
const check = new PaperTyping({ rowsInLog, record, onChange: redraw, onField });

function focus(name, selects = true) {
  const field = document.querySelector(`.paper [name=${name}]`);
  field?.focus();
  if (selects) field?.select();
}

/** The focus follows once the page is drawn, and so once the waiting keys have had their turn. */
function onField() {
  redraw();
  queueMicrotask(() => focus(check.field, check.isSelected));
}

export function partButton(team, sheet) {
  return button(t("sheetNumber", { sheet }), () => {
    check.open({ team: String(team), sheet: String(sheet) });
    focus("grid");
  });
}

function teamView() {
  const team = teamNumbered(check.team);
  return team ? board.at(`/teams/${team.number}`) : { value: { sheets: [] } };
}

/** Undefined until the team's view has come. */
const sheetsInLog = () => teamView().value?.sheets;

/** A sheet that the log lacks is blank there. */
function rowsInLog() {
  const sheets = sheetsInLog();
  return sheets && (sheets.find(({ sheet }) => sheet === Number(check.sheet))?.grid ?? BLANK);
}

async function record() {
  const [team, sheet, { grid }] = [Number(check.team), Number(check.sheet), check];
  if (!teamNumbered(team) || !/^\d{1,9}$/.test(check.sheet))
    return update(check, { hint: "which" });
  if (!grid.isTouched) return update(check, { hint: "untouched" });
  if (check.result?.rows === grid.rows) return;
  const { rows } = grid;
  const next = sheetsInLog().find((each) => each.sheet > sheet && /\d/.test(each.grid.join("")));
  const onDone = (reply) => {
    if (check.grid !== grid) return; // Another sheet is on the screen. A difference is listed for review.
    check.hold();
    if (!reply) return;
    const { seq, differences } = reply.outcomes[reply.outcomes.length - 1];
    const result = { team, sheet, seq, rows, count: differences.length, next: next?.sheet };
    if (result.count) update(check, { result });
    else check.goOn(result);
  };
  const typed = { team, sheet, grid: rows };
  if (!isSheetMissing()) return onDone(await sender.send({ type: "check_sheet", ...typed }));
  check.hold();
  rule("check_sheet", typed, { about: t("about", typed), danger: true, onDone });
}

/** Recording it would issue it, which a mistyped number must not. */
function isSheetMissing() {
  const sheets = teamNumbered(check.team) && check.sheet && sheetsInLog();
  return sheets && !sheets.some(({ sheet }) => sheet === Number(check.sheet));
}

const type = (...keys) => check.type(...keys);

function onTyped(event) {
  type(...event.target.value);
  event.target.value = "";
}

function onKey(event) {
  const { key, repeat, ctrlKey, metaKey } = event;
  if (key === "Enter") repeat || type(ctrlKey || metaKey ? "Record" : key);
  else if (key in ARROWS || key === "Backspace" || key === "Escape") type(key);
  else return;
  event.preventDefault();
}

function onPaste(event) {
  event.preventDefault();
  const rows = pastedRows(event.clipboardData.getData("text"));
  update(check, rows ? { grid: new PaperGrid(rows), hint: null } : { hint: "notPasted" });
}

/** Enter goes on to the `next` field, and `=` to the grid, which it fills. */
function numberField(name, next, reset) {
  const oninput = (event) => {
    const { value } = event.target;
    check.open({ ...reset, [name]: value.replace("=", "").trim() });
    if (!value.includes("=")) return;
    focus("grid");
    type("=");
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    focus(next);
  };
  const props = { name, value: check[name], inputmode: "numeric", autocomplete: "off" };
  const first = { "data-first-field": name === "team" };
  return labelled(t(name), h("input", { ...props, ...first, oninput, onkeydown }));
}

/** A difference may also be settled from the review list, or on another console. */
function isSettled({ seq, count, settled }) {
  const { review, seq: latest } = model.live;
  return settled || (count > 0 && latest > seq && !review.some((item) => item.seq === seq));
}

/** What is adopted is the grid on the screen. Only the grid that was recorded can be turned down. */
function resultNote(result) {
  if (isSettled(result)) return note("good", t("settled", result));
  const discard = discardButton(result.team, result.seq, () => update(check, { result: null }));
  if (!result.count) return [note("good", t("agrees", result)), h("div.actions", discard)];
  const onDone = () => {
    result.settled = true;
    check.goOn(result);
  };
  const onPaper = () => check.grid.rows;
  return [
    note("wait", t("differs", result)),
    h(
      "div.actions",
      adoptButton(result, onPaper, onDone),
      onPaper() === result.rows && keepButton(result, onPaper, onDone),
      discard,
    ),
  ];
}

function grids() {
  const { grid, result } = check;
  const inLog = teamNumbered(check.team) && rowsInLog();
  const isRecorded = result?.count && !isSettled(result);
  const [row, column] = grid.cursor;
  const isTyped = ([r, c]) =>
    isRecorded || r < row || (r === row && c < column) || grid.rows[r - 1][c - 1] !== ".";
  const conflict = inLog ? cellsDiffering(grid.rows, inLog).filter(isTyped) : [];
  const cellProps = (r, c) => ({
    onclick: () => {
      grid.moveTo(r, c);
      focus("grid");
      redraw();
    },
  });
  const keys = { name: "grid", inputmode: "decimal", autocomplete: "off", oninput: onTyped };
  const label = t("gridLabel", { row, column });
  return [
    h(
      "figure.typed",
      h("figcaption", t("onPaper")),
      h("input.unseen", { ...keys, "aria-label": label, onkeydown: onKey, onpaste: onPaste }),
      sheetGrid(grid.rows, { marks: { conflict, cursor: [grid.cursor] }, cellProps }),
    ),
    h("figure", h("figcaption", t("inLog")), inLog && sheetGrid(inLog, { marks: { conflict } })),
  ];
}

export function paperCheck() {
  check.pressWaitingKeys();
  const { hint, result, held } = check;
  const { error } = teamView();
  return card(
    t("title"),
    h(
      "div.paper",
      h(
        "div.actions",
        numberField("team", "sheet", { sheet: "1" }),
        numberField("sheet", "grid"),
        h("strong.name", teamNumbered(check.team)?.name ?? (check.team && t("noTeam"))),
      ),
      h(
        "div.pair",
        grids(),
        h(
          "div.stack",
          h(
            "div.actions",
            button(t("record"), () => type("Record"), { class: "primary" }),
            button(t("copy"), () => type("=")),
          ),
          hint && note("bad", t(hint)),
          sendingNote(sender) ?? (error && note("bad", errorText(error))),
          isSheetMissing() && note("wait", t("noSheet")),
          held.length > 0 && note("wait", t("held", { count: held.length })),
          result && resultNote(result),
          h(
            "dl.keys",
            KEYS.map(([key, word]) => [h("dt", h("kbd", key)), h("dd", t(word))]),
          ),
        ),
      ),
    ),
  );
}
