// A dead phone's paper tally as one table: typed by keyboard, previewed and recorded together.

import { newId } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { deskName, errorText, words } from "../../shared/words.js";
import { Draft, goTo, model, teamNumbered } from "../model.js";
import { Confirmation } from "../rulings/confirmation.js";
import { entryText } from "../rulings/entries.js";
import { choice, mark, readFields, whole } from "../rulings/fields.js";
import { announceRecorded } from "../rulings/form.js";
import { handedOver, noteText, previewOf, refusalDetails } from "../rulings/preview.js";
import { button, card, table } from "../widgets.js";

const t = words("chief.tally");

const MAX_ROWS = 200;

/** By role: the `columns` after the team, and the `entry` that a row's values make. */
const TALLIES = {
  checker: {
    columns: () => [whole("problem"), mark("correct", { label: t("verdict") })],
    entry: (values) => ({ type: "check_answer", ...values }),
  },
  swapper: {
    columns: () => [
      whole("problem"),
      mark("solved", { label: t("kindOfSwap") }),
      whole("handed", { optional: true }),
    ],
    entry: (values) => ({ type: "swap_problem", ...values }),
  },
};

const tables = new Map();

const isBlank = (row) => Object.values(row).every((text) => !text.trim());

class TallyTable {
  constructor(role, tally) {
    Object.assign(this, { role, tally, draft: new Draft(`tally:${role}`) });
    this.confirmation = new Confirmation((reply) => {
      announceRecorded(t("done", { count: reply.commands.length }), reply);
      this.draft.value = null;
      requestAnimationFrame(() => focusCell(0, 0));
    });
  }

  /** What is typed, with one blank row to go on in. */
  get rows() {
    const rows = this.draft.value?.rows ?? [];
    return rows.length < MAX_ROWS ? [...rows, {}] : rows;
  }

  /** The id is stored with the rows, so that they count once even across a reload. */
  set rows(rows) {
    const last = rows.findLastIndex((row) => !isBlank(row));
    this.draft.value = { id: newId(), rows: rows.slice(0, last + 1) };
  }

  /** Each row's `entry`, with its `place` among the entries, or its `fault`. */
  read(columns) {
    let place = 0;
    return this.rows.map((row) => {
      if (isBlank(row)) return {};
      const { values: entry, fault } = readFields(columns, row, this.tally.entry);
      return entry ? { entry, place: place++ } : { fault };
    });
  }

  verdict({ entry, place, fault }) {
    if (!entry) return h("span.muted", fault);
    const { preview, isCurrent } = this.confirmation;
    const outcome = isCurrent && preview.reply?.outcomes[place];
    if (!outcome) return h("span.muted", entryText(entry));
    if (!outcome.ok) return h("span.refused", icon("stop"), " ", refusalDetails(outcome));
    const notes = preview.reply.notes?.filter(({ row }) => row === place + 1) ?? [];
    return [
      h("span.accepted", icon("tick"), ` ${entryText(entry)}. `, handedOver(outcome)),
      notes.map((each) => h("small.caution", noteText(each), " ", errorText(each))),
    ];
  }

  line(row, at, columns, read, isLast) {
    const isBusy = this.confirmation.sender.busy;
    const cell = ({ name, label, isText }, column) => {
      const oninput = (event) => {
        const changed = { ...row, [name]: event.target.value };
        this.rows = this.rows.map((each, n) => (n === at ? changed : each));
      };
      const inputmode = isText ? "text" : "tel";
      const props = { name, value: row[name], autocomplete: "off", inputmode, oninput };
      const isFirst = column === 0 && isLast;
      const place = { "data-cell": `${at},${column}`, "data-first-field": isFirst };
      return h("td", h("input", { ...props, ...place, readonly: isBusy, "aria-label": label }));
    };
    const remove = () => {
      this.rows = this.rows.filter((_, n) => n !== at);
    };
    const name = row.team?.trim() && (teamNumbered(row.team)?.name ?? t("noTeam"));
    const removing = { disabled: isBusy, class: "quiet", tabindex: -1, "aria-label": t("remove") };
    return h(
      "tr",
      h("th.muted", { scope: "row" }, at + 1),
      columns.map(cell),
      h("td.verdict", h("strong", name), this.verdict(read)),
      h("td", !isBlank(row) && button(icon("cross"), remove, removing)),
    );
  }

  show() {
    const { confirmation } = this;
    const columns = [whole("team", { label: t("team") }), ...this.tally.columns()];
    const read = this.read(columns);
    const entries = read.flatMap(({ entry }) => entry ?? []);
    const faulty = read.findIndex(({ fault }) => fault);
    const id = this.draft.value?.id;
    confirmation.follow(entries.length ? { type: "enter_tally", id, entries } : undefined);
    const isReady = faulty < 0 && confirmation.canConfirm;
    const record = () => isReady && confirmation.confirm();
    const onkeydown = (event) => onKey(event, columns.length, record);
    const headings = ["", ...columns.map(({ label }) => label), "", ""];
    const lines = this.rows.map((row, at) =>
      this.line(row, at, columns, read[at], at === read.length - 1),
    );
    return [
      h("p.muted", t(`${this.role}Help`), " ", t("keys")),
      table(headings, lines, { class: "tally", onkeydown, "data-key": this.role }),
      previewOf(confirmation),
      h(
        "div.actions",
        button(t("record", { count: entries.length }), record, {
          class: "primary",
          disabled: !isReady,
        }),
        faulty >= 0 && h("span.muted", t("unfinished", { row: faulty + 1 })),
      ),
    ];
  }
}

function focusCell(row, column) {
  const cell = document.querySelector(`.tally [data-cell="${row},${column}"]`);
  cell?.focus();
  cell?.select();
}

function onKey(event, width, record) {
  const [row, column] = event.target.dataset.cell?.split(",").map(Number) ?? [];
  if (row === undefined || event.repeat) return;
  const moves = {
    Enter: column + 1 < width ? [row, column + 1] : [row + 1, 0],
    ArrowDown: [row + 1, column],
    ArrowUp: [row - 1, column],
  };
  if (!(event.key in moves)) return;
  event.preventDefault();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) record();
  else focusCell(...moves[event.key]);
}

export function tallyPage() {
  const tallies = { ...TALLIES, ...model.game.tallies };
  const roles = Object.keys(tallies).map((each) => [each, deskName(each)]);
  const field = choice("tally", roles, t("whose"));
  const role = field.read(model.place.tally);
  if (!tables.has(role)) tables.set(role, new TallyTable(role, tallies[role]));
  return card(
    t("title"),
    h(
      "div.actions",
      field.control(role, (tally) => goTo({ tally })),
      h("p.wide", t("help")),
    ),
    tables.get(role).show(),
  );
}
