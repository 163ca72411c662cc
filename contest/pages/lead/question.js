// Asks before a command is sent, since a phone in a pocket must not stop a room's clock.

import { newId } from "../shared/api.js";
import { formatDuration } from "../shared/countdown.js";
import { h } from "../shared/dom.js";
import { deskName, errorText, words } from "../shared/words.js";

const t = words("lead");

const MOST_MINUTES = 120;
const DOUBLE_TAP_MS = 400; // Confirm may appear under the finger that asked.

export class Question {
  constructor(api, onChange) {
    this.api = api;
    this.onChange = onChange;
    this.command = null;
  }

  open(command) {
    const id = newId();
    this.change({ command, id, minutes: "1", busy: true, unanswered: false, trouble: null });
    setTimeout(() => id === this.id && this.change({ busy: false }), DOUBLE_TAP_MS);
    document.querySelector(".question").focus();
  }

  change(values) {
    Object.assign(this, values);
    this.onChange();
  }

  get seconds() {
    return Math.round(60 * Number(this.minutes));
  }

  /** After no answer the same command goes again with the same id, so it cannot count twice. */
  async send() {
    if (this.busy) return;
    const { command, id, seconds } = this;
    this.change({ busy: true, trouble: null });
    const more = command.type === "extend_clock" && { seconds };
    const answer = await this.api.send({ ...command, ...more, id }).catch((error) => error);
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
    return h(
      "form.question",
      { role: "dialog", "aria-label": title, tabindex: -1, onsubmit, onkeydown },
      h("h2", title),
      type === "extend_clock" && this.minutesField(countdown),
      warning && h("p.note.wait", warning),
      this.unanswered && h("p.note.bad", { role: "alert" }, t("unanswered")),
      this.trouble && h("p.note.bad", { role: "alert" }, errorText(this.trouble)),
      h(
        "div.actions",
        h(
          "button",
          { class: isGrave ? "danger" : "primary", disabled: this.busy || !this.seconds },
          t(this.unanswered ? "again" : "confirm"),
        ),
        h("button", { type: "button", onclick: cancel }, t("cancel")),
      ),
    );
  }

  minutesField({ remainingMs, isOver }) {
    const field = {
      type: "number",
      min: isOver ? 0 : -MOST_MINUTES,
      max: MOST_MINUTES,
      step: "any",
      required: true,
      readonly: this.busy || this.unanswered,
      value: this.minutes,
      oninput: (event) => this.change({ minutes: event.target.value }),
    };
    const leftMs = remainingMs + 1000 * this.seconds;
    const effect = leftMs <= 0 ? "endsPlay" : isOver ? "reopensDesks" : "leaves";
    return [
      h("label", t(isOver ? "minutes" : "minutesEitherWay"), h("input", field)),
      !this.unanswered && this.seconds !== 0 && h("p", t(effect, { time: formatDuration(leftMs) })),
    ];
  }
}
