// @ts-check
// The check-in as a page shows it: the log's, and on top of that the ticks that are on their way.

/**
 * @typedef {{present: boolean, seq?: number, error?: any}} Tick
 * @typedef {{seq: number, attendance: import("api").AttendanceView}} View
 */

export class CheckIn {
  /**
   * @param {{send: (command: object) => Promise<any>}} api
   * @param {() => void} onChange
   */
  constructor(api, onChange) {
    this.api = api;
    this.onChange = onChange;
    /** @type {Map<number, Tick>} */
    this.ticks = new Map();
    this.sent = Promise.resolve(true);
  }

  /**
   * Returns whether it was recorded. Ticks go one by one, so that the last one counts.
   * @param {number[]} teams
   * @param {boolean} present
   */
  set(teams, present) {
    /** @type {Tick} */
    const tick = { present };
    for (const team of teams) this.ticks.set(team, tick);
    this.sent = this.sent.then(async () => {
      const outcome = await this.api.send({ type: "check_in", teams, present }).catch((e) => e);
      Object.assign(tick, outcome.ok ? { seq: outcome.seq } : { error: outcome });
      this.onChange();
      return Boolean(outcome.ok);
    });
    this.onChange();
    return this.sent;
  }

  /**
   * The teams that are `here`, and those whose tick is `unsaved`, with the latest `error`.
   * @param {View} view
   */
  read({ seq, attendance }) {
    const here = new Set(attendance.present);
    const unsaved = [];
    let error = null;
    for (const [team, tick] of this.ticks) {
      const isInView = tick.error ? here.has(team) === tick.present : tick.seq <= seq;
      if (isInView) this.ticks.delete(team);
      else if (tick.error) {
        unsaved.push(team);
        error = tick.error;
      } else here[tick.present ? "add" : "delete"](team);
    }
    return { here, unsaved, error };
  }
}
