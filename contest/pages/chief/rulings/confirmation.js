// Keeps a ruling's preview current while play goes on, and records only what the chief has seen.

import { model, redraw, update } from "../model.js";
import { postRuling, Sender } from "../sender.js";

const SETTLE_MS = 120;
const REFRESH_MS = 400;
const RETRY_MS = 2000;
const READING_MS = 1000; // A click this soon after the preview has changed was meant for the old one.

const withoutReason = (ruling) =>
  JSON.stringify(ruling, (name, value) => (name === "reason" ? undefined : value));

export const cautionsIn = ({ notes = [], warnings = [] }) => ({ notes, warnings });

function cautionTexts({ reply }) {
  const cautions = reply ? Object.values(cautionsIn(reply)).flat() : [];
  return cautions.map((each) => JSON.stringify(each));
}

/** What a preview promises. Ranks are left out, since other teams' play moves them all the time. */
function promiseOf(reply) {
  const scores = (reply.changes ?? []).filter(({ score }) => score[0] !== score[1]);
  return JSON.stringify([
    scores.map(({ team, score }) => [team, score]),
    reply.outcomes.map(({ ok, rooms, problem }) => [ok, rooms, problem]),
    cautionsIn(reply),
  ]);
}

export class Confirmation {
  /** `onRecorded` gets the server's reply. */
  constructor(onRecorded) {
    this.onRecorded = onRecorded;
    this.sender = new Sender();
    this.text = undefined; // The ruling, as JSON.
    this.preview = {}; // The latest answer: `reply` or `error`, and what it was asked.
    this.changedAt = null; // When play last changed the preview under the chief's eyes.
    this.isAsking = false;
    this.isWaiting = false; // The chief has confirmed before the preview came.
  }

  /** Takes the ruling as it is now typed, if it is complete. Call it on every redraw. */
  follow(ruling) {
    const text = JSON.stringify(ruling);
    if (text !== this.text) Object.assign(this, { text, ruling, isWaiting: false });
    if (!ruling) Object.assign(this, { preview: {}, changedAt: null });
    else if (!this.isAsking && !this.sender.busy && this.needsPreview()) this.ask();
  }

  needsPreview() {
    const { seq, error, at } = this.preview;
    if (!this.isCurrent) return true;
    return error ? performance.now() - at > RETRY_MS : seq !== model.live.seq;
  }

  get isCurrent() {
    return this.text !== undefined && this.preview.text === this.text;
  }

  get canConfirm() {
    const isUnread = this.changedAt !== null && performance.now() - this.changedAt < READING_MS;
    const isRefused = this.isCurrent && !this.preview.reply?.ok;
    return Boolean(this.ruling) && !isRefused && !isUnread && !this.sender.busy;
  }

  async ask() {
    this.isAsking = true;
    await new Promise((go) => setTimeout(go, this.isCurrent ? REFRESH_MS : SETTLE_MS));
    const { ruling, text } = this;
    if (ruling) {
      const asked = { text, about: withoutReason(ruling), seq: model.live.seq };
      const answer = await postRuling(ruling, { preview: true }).then(
        (reply) => ({ reply, promise: promiseOf(reply) }),
        (error) => ({ error }),
      );
      // While the ruling is on its way, a preview might show it applied twice.
      if (text === this.text && !this.sender.busy) this.take({ ...asked, ...answer });
    }
    update(this, { isAsking: false });
  }

  take(preview) {
    const old = this.preview;
    const wasSeen = old.about === preview.about && old.reply?.ok;
    const hasChanged = wasSeen && preview.reply && old.promise !== preview.promise;
    if (hasChanged) {
      this.changedAt = performance.now();
      setTimeout(redraw, READING_MS);
    } else if (old.about !== preview.about) this.changedAt = this.sender.error = null;
    this.preview = { ...preview, at: performance.now() };
    const shown = cautionTexts(old);
    const isNews = hasChanged || cautionTexts(preview).some((each) => !shown.includes(each));
    const goesAhead = this.isWaiting && !isNews;
    this.isWaiting = false;
    if (goesAhead) this.confirm();
  }

  /** Before the preview has come, this waits for it, and stops there if it has a new warning. */
  async confirm() {
    if (!this.canConfirm) return;
    if (!this.isCurrent) return update(this, { isWaiting: true });
    const reply = await this.sender.send(this.ruling, this.preview.reply.effect);
    if (reply) this.onRecorded(reply);
    else update(this.preview, { text: undefined });
  }

  stop() {
    this.sender.stopped = true;
    this.follow(undefined);
  }
}
