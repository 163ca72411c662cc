// Every ruling goes through this form: fill in, see the server's preview, confirm.

import { h } from "../../shared/dom.js";
import { errorText, formatNumber, vouchName, words } from "../../shared/words.js";
import { closeDialog, dialogTitle, openDialog } from "../dialog.js";
import { api, model, redraw, teamNumbered } from "../model.js";
import { Sender } from "../sender.js";
import { announce } from "../toast.js";
import { button, note, rankText, signed, table } from "../widgets.js";
import { FieldError } from "./fields.js";

const t = words("chief.form");

const SETTLE_MS = 120;
const RETRY_MS = 2000;

/**
 * `command(values)` makes the command from the `fields`, which start as `initial`.
 * `more(form)` adds to the dialog, `holds(values)` keeps it from being confirmed, and `onDone`
 * gets the accepted outcome.
 */
export function openRuling(ruling) {
  const form = new RulingForm(ruling);
  openDialog(form.draw);
}

class RulingForm {
  constructor(ruling) {
    this.ruling = { fields: [], ...ruling };
    this.values = { ...ruling.initial };
    this.sender = new Sender(redraw);
    this.preview = {};
    this.draw = () => this.show();
  }

  set(changes) {
    Object.assign(this.values, changes);
    redraw();
  }

  /** The command, or else the `fault` that is in its way. */
  read(values = this.values) {
    try {
      const entries = this.ruling.fields.map((field) => [
        field.name,
        field.read(values[field.name]),
      ]);
      return { command: this.ruling.command(Object.fromEntries(entries)) };
    } catch (error) {
      if (error instanceof FieldError) return { fault: error.message };
      throw error;
    }
  }

  /** A reason that is still to be typed changes nothing, so the preview does not wait for it. */
  tried() {
    const { needsOwnReason } = this.ruling;
    const reason = needsOwnReason && !this.values.reason?.trim() ? "" : "preview";
    return this.read({ ...this.values, reason }).command;
  }

  askForPreview() {
    const command = this.tried();
    const text = JSON.stringify(command);
    if (text === this.preview.text && !(performance.now() > this.preview.retryAt)) return;
    const preview = { text, error: text === this.preview.text ? this.preview.error : null };
    this.preview = preview;
    const ask = async () => {
      if (this.preview !== preview) return;
      try {
        Object.assign(preview, {
          outcome: await api.send(command, { preview: true }),
          error: null,
        });
      } catch (error) {
        Object.assign(preview, { error, retryAt: performance.now() + RETRY_MS });
      }
      redraw();
    };
    if (command) setTimeout(ask, SETTLE_MS);
  }

  get isReady() {
    const { command } = this.read();
    return Boolean(command && this.preview.outcome?.ok && !this.ruling.holds?.(this.values));
  }

  async confirm() {
    if (!this.isReady) return;
    const outcome = await this.sender.send(this.read().command);
    if (!outcome) return;
    closeDialog(this.draw);
    announce(t("recorded", { title: this.ruling.title, seq: outcome.seq }));
    this.ruling.onDone?.(outcome);
  }

  show() {
    this.askForPreview();
    const { title, text, fields, more, danger, verb = t("confirm") } = this.ruling;
    const { fault } = this.read();
    const onsubmit = (event) => {
      event.preventDefault();
      this.confirm();
    };
    const control = (field) =>
      field.control(this.values[field.name], (value) => this.set({ [field.name]: value }));
    return h(
      "form",
      { onsubmit },
      dialogTitle(title),
      text && h("p", text),
      h("div.fields", fields.map(control)),
      more?.(this),
      h("div.preview", { "aria-live": "polite" }, previewOf(this.preview)),
      this.sender.trouble && note("bad", this.sender.trouble),
      h(
        "footer",
        h("span.muted", fault),
        button(t("cancel"), () => closeDialog()),
        h("button", { class: danger ? "danger" : "primary", disabled: !this.isReady }, verb),
      ),
    );
  }
}

function previewOf({ text, outcome, error }) {
  if (error) return note("bad", errorText(error));
  if (!outcome) return text && h("p.muted", t("trying"));
  const { ok, changes = [], dependents, lifted_by: liftedBy, problem } = outcome;
  if (!ok) {
    return note(
      "bad",
      h("strong", t("refused")),
      ` ${errorText(outcome)} `,
      dependents && t("dependents", { seqs: dependents.join(", ") }),
      liftedBy && t("liftedBy", { vouches: liftedBy.map(vouchName).join(", ") }),
    );
  }
  return [
    note(
      "good",
      changes.length ? t("moves", { count: changes.length }) : t("nothingMoves"),
      problem && ` ${t("handOver", { problem })}`,
      " ",
      model.game.outcomeText(outcome),
    ),
    changes.length > 0 && changesTable(changes),
  ];
}

function changesTable(changes) {
  const gain = ({ score }) => (score[1] ?? 0) - (score[0] ?? 0);
  const step = ([before, after], show) =>
    before === after ? show(before) : `${show(before)} → ${show(after)}`;
  const points = (score) => (score === null ? "–" : formatNumber(score));
  const line = (change) =>
    h(
      "tr",
      h("td", h("span.muted", `#${change.team} `), h("bdi", teamNumbered(change.team)?.name)),
      h(
        "td",
        step(change.score, points),
        gain(change) !== 0 && h("strong", ` (${signed(gain(change))})`),
      ),
      h("td", step(change.rank, rankText)),
    );
  const scoredFirst = [...changes].sort((a, b) => Math.abs(gain(b)) - Math.abs(gain(a)));
  return table([t("team"), t("score"), t("rank")], scoredFirst.map(line), { class: "changes" });
}
