// Sends the chief's commands so that each counts once.

import { newId } from "../shared/api.js";
import { errorText, words } from "../shared/words.js";
import { api, model } from "./model.js";

const t = words("chief.shell");

export class Sender {
  constructor(onChange) {
    Object.assign(this, { onChange, busy: false, trouble: null, unanswered: null });
  }

  /** The outcome if it is accepted; otherwise `trouble` says why not. */
  async send(command) {
    if (this.busy) return null;
    // A command that got no answer may be in the log already, so it goes again with its id.
    const text = JSON.stringify(command);
    if (this.unanswered?.text !== text) this.unanswered = { text, id: newId() };
    Object.assign(this, { busy: true, trouble: null });
    this.onChange();
    try {
      const outcome = await api.send({ ...command, id: this.unanswered.id });
      this.unanswered = null;
      if (outcome.ok) model.rulings++;
      else this.trouble = errorText(outcome);
      return outcome.ok ? outcome : null;
    } catch (error) {
      this.trouble = `${errorText(error)} ${error.passing ? t("sendAgain") : ""}`;
      return null;
    } finally {
      this.busy = false;
      this.onChange();
    }
  }
}
