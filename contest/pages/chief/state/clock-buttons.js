// @ts-check
// The buttons that run one room's clock. A lost press is not sent again: it might act minutes late.

/** @typedef {{type: string, room?: string, phase: string, error: any, at: number}} Failure */

export class ClockButtons {
  /**
   * @param {(command: object) => Promise<unknown>} send Gives what stood in its way, if anything.
   * @param {(room?: string) => string} phaseOf
   * @param {() => void} onChange
   */
  constructor(send, phaseOf, onChange) {
    this.send = send;
    this.phaseOf = phaseOf;
    this.onChange = onChange;
    this.underWay = new Set();
    /** @type {Map<string | undefined, Failure>} */
    this.failed = new Map();
  }

  /**
   * @param {string} type
   * @param {string} [room]
   */
  async press(type, room) {
    if (this.underWay.has(room)) return;
    const phase = this.phaseOf(room);
    this.underWay.add(room);
    this.failed.delete(room);
    this.onChange();
    const error = await this.send({ type, room });
    this.underWay.delete(room);
    if (error) this.failed.set(room, { type, room, phase, error, at: performance.now() });
    this.onChange();
  }

  /** Each room's lasts until its clock moves on. */
  failures() {
    for (const { room, phase } of this.failed.values()) {
      if (this.phaseOf(room) !== phase) this.failed.delete(room);
    }
    return [...this.failed.values()];
  }
}
