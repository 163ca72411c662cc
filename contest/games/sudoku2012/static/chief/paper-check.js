// The paper check, with the hands on the keyboard: team, sheet, nine rows, next.

import { Fetched } from "/static/chief/fetched.js";
import { redraw, teamNumbered } from "/static/chief/model.js";
import { Sender } from "/static/chief/sender.js";
import { button, card, labelled, note } from "/static/chief/widgets.js";
import { h } from "/static/shared/dom.js";
import { words } from "/static/shared/words.js";
import { cellsDiffering, sheetGrid } from "../grid.js";
import { PaperGrid, pastedRows } from "./paper-grid.js";
import { settleButtons } from "./paper-rulings.js";

const t = words("chief.paper");

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYS = [
  ["1–9", "keyDigit"],
  ["0  .", "keyGap"],
  ["Enter", "keyEnter"],
  ["=", "keySame"],
  ["Ctrl+Enter", "keyRecord"],
  ["Esc", "keyTeam"],
];

const board = new Fetched(1000);
const sender = new Sender(redraw);
const check = { team: "", sheet: "1", grid: new PaperGrid(), result: null, hint: null };

function set(changes) {
  Object.assign(check, { hint: null }, changes);
  redraw();
}

function focus(name) {
  const field = document.querySelector(`.paper [name=${name}]`);
  field?.focus();
  field?.select();
}

function sheetsInLog() {
  const team = teamNumbered(check.team);
  return (team && board.at(`/teams/${team.number}`).value?.sheets) ?? [];
}

function rowsInLog() {
  return sheetsInLog().find(({ sheet }) => sheet === Number(check.sheet))?.grid;
}

async function record() {
  const [team, sheet] = [Number(check.team), Number(check.sheet)];
  if (!teamNumbered(team) || !/^\d{1,9}$/.test(check.sheet)) return set({ hint: "which" });
  const following = sheetsInLog().find((each) => each.sheet > sheet);
  const outcome = await sender.send({ type: "check_paper", team, sheet, grid: check.grid.rows });
  if (!outcome) return;
  const goOn = () => {
    set({ sheet: String(following?.sheet ?? 1), grid: new PaperGrid() });
    focus(following ? "grid" : "team");
  };
  set({ result: { team, sheet, seq: outcome.seq, count: outcome.differences.length, goOn } });
  if (!outcome.differences.length) goOn();
}

function onTyped(event) {
  const typed = event.target.value;
  event.target.value = "";
  set({});
  for (const character of typed) {
    if (character === "=" && rowsInLog()) check.grid = new PaperGrid(rowsInLog());
    else if (!check.grid.type(character)) check.hint = "notTyped";
  }
}

function onKey(event) {
  const { grid } = check;
  if (event.key === "Enter" && event.repeat) return;
  if (event.key in ARROWS) grid.moveBy(...ARROWS[event.key]);
  else if (event.key === "Backspace") grid.erase();
  else if (event.key === "Escape") focus("team");
  else if (event.key !== "Enter") return;
  else if (event.ctrlKey || event.metaKey || !grid.nextRow()) record();
  event.preventDefault();
  redraw();
}

function onPaste(event) {
  event.preventDefault();
  const rows = pastedRows(event.clipboardData.getData("text"));
  set(rows ? { grid: new PaperGrid(rows) } : { hint: "notPasted" });
}

function numberField(name, next, changes) {
  const oninput = (event) => set({ [name]: event.target.value.trim(), ...changes() });
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    focus(next);
  };
  const props = { name, value: check[name], inputmode: "numeric", autocomplete: "off" };
  return labelled(t(name), h("input", { ...props, oninput, onkeydown }));
}

function resultNote() {
  const { count, settled, goOn } = check.result;
  if (settled) return note("good", t("settled", check.result));
  if (!count) return note("good", t("agrees", check.result));
  const onDone = () => {
    check.result.settled = true;
    goOn();
  };
  return [
    note("wait", t("differs", check.result)),
    h("div.actions", settleButtons(check.result, onDone)),
  ];
}

export function paperCheck() {
  const { grid, hint, result } = check;
  const inLog = rowsInLog();
  const isRecorded = result?.count && !result.settled;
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
  return card(
    t("title"),
    h(
      "div.paper",
      h(
        "div.actions",
        numberField("team", "sheet", () => ({ sheet: "1", grid: new PaperGrid(), result: null })),
        numberField("sheet", "grid", () => ({ result: null })),
        h("strong.name", teamNumbered(check.team)?.name ?? (check.team && t("noTeam"))),
      ),
      h(
        "div.pair",
        h(
          "figure.typed",
          h("figcaption", t("onPaper")),
          h("input.unseen", { ...keys, "aria-label": label, onkeydown: onKey, onpaste: onPaste }),
          sheetGrid(grid.rows, { marks: { conflict, cursor: [grid.cursor] }, cellProps }),
        ),
        h(
          "figure",
          h("figcaption", t("inLog")),
          inLog && sheetGrid(inLog, { marks: { conflict } }),
        ),
        h(
          "div.stack",
          h("div.actions", button(t("record"), record, { class: "primary" })),
          hint && note("bad", t(hint)),
          sender.trouble && note("bad", sender.trouble),
          result && resultNote(),
          h(
            "dl.keys",
            KEYS.map(([key, word]) => [h("dt", h("kbd", key)), h("dd", t(word))]),
          ),
        ),
      ),
    ),
  );
}
