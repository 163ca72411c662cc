// Asks before a command is sent, since a phone in a pocket must not stop a room's clock.

import { newId } from "../shared/api.js";
import { formatDuration } from "../shared/countdown.js";
import { h } from "../shared/dom.js";
import { parseMinutes } from "../shared/minutes.js";
import { deskName, errorText, words } from "../shared/words.js";

const t = words("lead");

const MOST_MINUTES = 120;
const LONGEST_TEXT = { announce: 500, call_for_help: 200 };
const DOUBLE_TAP_MS = 400; // Confirm may appear under the finger that asked.

export class Question {
  constructor(api, onChange) {
    this.api = api;
    this.onChange = onChange;
    this.command = null;
  }

  /** `about` is quoted under the question. */
  open(command, about) {
    const id = newId();
    Object.assign(this, { minutes: "1", text: "", staffOnly: false });
    this.change({ command, about, id, busy: true, unanswered: false, trouble: null });
    setTimeout(() => id === this.id && this.change({ busy: false }), DOUBLE_TAP_MS);
    document.querySelector(".question").focus();
  }

  change(values) {
    Object.assign(this, values);
    this.onChange();
  }

  /** What the typing adds to the command, or null while it cannot be used. */
  get typed() {
    const [seconds, text] = [parseMinutes(this.minutes), this.text.trim()];
    const byType = {
      extend_clock: seconds && Math.abs(seconds) <= 60 * MOST_MINUTES ? { seconds } : null,
      announce: text ? { text, to: this.staffOnly ? "staff" : "teams" } : null,
      call_for_help: { text },
    };
    return this.command.type in byType ? byType[this.command.type] : {};
  }

  /** After no answer the same command goes again with the same id, so it cannot count twice. */
  async send() {
    const { command, id, typed } = this;
    if (this.busy || !typed) return;
    this.change({ busy: true, trouble: null });
    const answer = await this.api.send({ ...command, ...typed, id }).catch((error) => error);
    if (id !== this.id) return;
    if (answer.ok) this.change({ command: null });
    else if (answer.passing) this.change({ busy: false, unanswered: true });
    else this.change({ busy: false, unanswered: false, trouble: answer, id: newId() });
  }

  show(room, countdown, warning) {
    const { type, desk } = this.command;
    const cancel = () => this.change({ command: null });
    const onsubmit = (event) => {
      event.preventDefault();
      this.send();
    };
    const onkeydown = (event) => {
      if (event.key === "Escape") cancel();
    };
    const title = desk ? t("closeOne", { desk: deskName(desk) }) : t(`${type}Question`, { room });
    const isGrave = type === "end_play" || Boolean(warning);
    const form = h(
      "form",
      { onsubmit },
      h("h2", title),
      this.about && h("p", h("bdi", this.about)),
      h(
        "fieldset",
        { disabled: this.busy || this.unanswered },
        type === "extend_clock" && this.minutesField(countdown),
        type in LONGEST_TEXT && this.textFields(type),
      ),
      warning && h("p.note.wait", warning),
      this.unanswered && h("p.note.bad", { role: "alert" }, t("unanswered")),
      this.trouble && h("p.note.bad", { role: "alert" }, errorText(this.trouble)),
      h(
        "div.actions",
        h(
          "button",
          { class: isGrave ? "danger" : "primary", disabled: this.busy || !this.typed },
          t(this.unanswered ? "again" : "confirm"),
        ),
        h("button", { type: "button", onclick: cancel }, t("cancel")),
      ),
    );
    return h(
      "div.question",
      { role: "dialog", "aria-label": title, tabindex: -1, onkeydown },
      form,
    );
  }

  input(name) {
    const oninput = (event) => this.change({ [name]: event.target.value });
    return { name, value: this[name], autocomplete: "off", oninput };
  }

  textFields(type) {
    const text = { ...this.input("text"), rows: 3, maxlength: LONGEST_TEXT[type] };
    const onchange = (event) => this.change({ staffOnly: event.target.checked });
    const box = h("input", { type: "checkbox", checked: this.staffOnly, onchange });
    return [
      h("label", t(`${type}Text`), h("textarea", text)),
      type === "announce" && h("label.flag", box, t("staffOnly")),
    ];
  }

  /** A number field would drop the comma from "1,5". */
  minutesField({ remainingMs, isOver }) {
    const { typed } = this;
    const leftMs = remainingMs + 1000 * typed?.seconds;
    const effect = leftMs <= 0 ? "endsPlay" : isOver ? "reopensDesks" : "leaves";
    const values = { time: formatDuration(leftMs), most: MOST_MINUTES };
    return [
      h("label", t(isOver ? "minutes" : "minutesEitherWay"), h("input", this.input("minutes"))),
      !this.unanswered && h("p", t(typed ? effect : "wantsMinutes", values)),
    ];
  }
}
