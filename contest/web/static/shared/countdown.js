// The time left, counted from the server's clock view and never from this device's date.

export class Countdown {
  /** `onTick` is called whenever the shown second changes. */
  constructor(onTick = () => {}) {
    this.view = null;
    let shown;
    setInterval(() => {
      if (this.text !== shown) onTick();
      shown = this.text;
    }, 100);
  }

  /** Takes a clock view that is `ageMs` old. */
  set(view, ageMs = 0) {
    this.view = view;
    this.setAt = performance.now() - ageMs;
  }

  get sinceMs() {
    return performance.now() - this.setAt;
  }

  /** The server's time, in ms since 1970. */
  get now() {
    return this.view.time + this.sinceMs;
  }

  get remainingMs() {
    const { phase, remaining_ms } = this.view;
    return phase === "running" ? Math.max(0, remaining_ms - this.sinceMs) : remaining_ms;
  }

  get elapsedMs() {
    return this.view.elapsed_ms + this.view.remaining_ms - this.remainingMs;
  }

  /** Play ends on time even if the server cannot say so. */
  get phase() {
    return this.view.phase === "running" && !this.remainingMs ? "last_call" : this.view.phase;
  }

  get isOver() {
    return ["last_call", "closed", "final"].includes(this.phase);
  }

  get text() {
    return this.view ? formatDuration(this.remainingMs) : "";
  }
}

/** Minutes and seconds, rounded up, so that 0:00 means the end. */
export function formatDuration(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
