// A route's reply, fetched while something on the screen asks for it.

import { api, model, redraw } from "./model.js";

const RETRY_MS = 3000;
const TIMEOUT_MS = 30_000;

export class Fetched {
  /** It is fetched again once it is `everyMs` old: always if `polls`, else if the log has grown. */
  constructor(everyMs, { polls = false, timeoutMs = TIMEOUT_MS } = {}) {
    Object.assign(this, { everyMs, polls, timeoutMs, asked: null, busy: false });
    this.answer = {};
  }

  /**
   * `{value, error}` for this path; neither until it has come. Another `version`, or a ruling
   * made here, fetches it at once. One request is out at a time, so a slider cannot flood.
   * @returns {{value: any, error: any}}
   */
  at(path, version = "") {
    const wanted = `${path} ${version} ${model.recorded}`;
    if (!this.busy && (wanted !== this.asked || this.isOld())) this.fetch(path, wanted);
    return this.answer.path === path ? this.answer : {};
  }

  /** As `at`, but another path's value stays meanwhile, so that nothing flickers or loses focus. */
  steadilyAt(path) {
    return { ...this.at(path), value: this.answer.value };
  }

  /** Takes a value from a POST's reply. A request that is out by now would bring an older one. */
  put(path, value) {
    this.answer = { path, value };
  }

  isOld() {
    const ageMs = performance.now() - this.answeredAt;
    if (this.answer.error) return ageMs >= RETRY_MS;
    return ageMs >= this.everyMs && (this.polls || this.seq !== model.live?.seq);
  }

  async fetch(path, wanted) {
    Object.assign(this, { busy: true, asked: wanted, seq: model.live?.seq });
    const [before, askedAt] = [this.answer, performance.now()];
    const answer = await api.get(path, { timeoutMs: this.timeoutMs }).then(
      (value) => ({ value }),
      (error) => ({
        error,
        value: error.passing && before.path === path ? before.value : undefined,
      }),
    );
    if (!answer.error) model.askedAt = Math.max(model.askedAt, askedAt);
    if (this.answer === before) this.answer = { path, ...answer };
    Object.assign(this, { busy: false, answeredAt: performance.now() });
    redraw();
  }
}
