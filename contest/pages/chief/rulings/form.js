// The dialog of a ruling: fill in, see the server's preview, confirm.

import { h } from "../../shared/dom.js";
import { words } from "../../shared/words.js";
import { closeDialog, dialogTitle, openDialog } from "../dialog.js";
import { update } from "../model.js";
import { announce } from "../toast.js";
import { button } from "../widgets.js";
import { Confirmation } from "./confirmation.js";
import { controlsOf, readFields } from "./fields.js";
import { previewOf } from "./preview.js";

const t = words("chief.form");

const REASON_TO_COME = "…";

/**
 * `ruling(values)` makes the ruling from the `fields`, which start as `initial`. `more(form)` adds
 * to the dialog, `pinned(form)` adds what must never scroll out of sight, and
 * `describe(reply, form)` words the preview. `holds(values)` says why the
 * ruling cannot be confirmed yet, and `onDone` gets the server's reply.
 */
export function openRuling(options) {
  const form = new RulingForm({ fields: [], ...options });
  openDialog(form.draw, () => form.onClose());
}

export function announceRecorded(title, { outcomes }) {
  const seq = outcomes[outcomes.length - 1]?.seq;
  announce(seq ? t("recorded", { title, seq }) : t("saved", { title }));
}

/** The Enter that opened the dialog must not confirm it too. */
function ignoreHeldEnter(event) {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
}

class RulingForm {
  constructor(options) {
    this.options = options;
    this.values = { ...options.initial };
    this.draw = () => this.show();
    this.confirmation = new Confirmation((reply) => {
      closeDialog(this.draw);
      announceRecorded(options.title, reply);
      options.onDone?.(reply);
    });
  }

  onClose() {
    if (this.confirmation.sender.error?.passing) announce(t("unanswered"), "bad");
    this.confirmation.stop();
  }

  set(changes) {
    update(this.values, changes);
  }

  /** The previewed reply, if there is one. */
  get reply() {
    return this.confirmation.preview.reply;
  }

  /** The `ruling`, or else the `fault` that is in its way. */
  read(typed = this.values) {
    const { values, fault } = readFields(this.options.fields, typed, this.options.ruling);
    return { ruling: values, fault };
  }

  show() {
    const { title, text, fields, more, pinned, describe, holds, danger, verb } = this.options;
    const { confirmation, values } = this;
    const { ruling, fault } = this.read();
    // The preview does not wait for a reason that is still to be typed.
    confirmation.follow(ruling ?? this.read({ ...values, reason: REASON_TO_COME }).ruling);
    const obstacle = fault || holds?.(values);
    const isReady = ruling && confirmation.canConfirm && !obstacle;
    const isUnderWay = confirmation.isWaiting || confirmation.sender.busy;
    const onsubmit = (event) => {
      event.preventDefault();
      if (isReady) confirmation.confirm();
    };
    const props = { class: danger ? "danger" : "primary", autofocus: !fields.length && !danger };
    return h(
      "form",
      { onsubmit, onkeydown: ignoreHeldEnter },
      h(
        "div.body",
        dialogTitle(title),
        text && h("p", text),
        h("fieldset.fields", { disabled: confirmation.sender.busy }, controlsOf(fields, values)),
        more?.(this),
      ),
      h("div.pinned", pinned?.(this)),
      previewOf(confirmation, describe && ((reply) => describe(reply, this))),
      h(
        "footer",
        h("span.muted", obstacle),
        button(t("cancel"), () => closeDialog()),
        h(
          "button",
          { ...props, disabled: !isReady, "aria-busy": isUnderWay },
          verb ?? t("confirm"),
        ),
      ),
    );
  }
}
