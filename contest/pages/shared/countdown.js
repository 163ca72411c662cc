// The time left, counted from the server's clock view, so this device's date may be wrong.

const SHORTEST_SLEEP_MS = 500;

export class Countdown {
  /**
   * `onTick` is called whenever the shown second changes. A jump of the date counts as a sleep if
   * the page was hidden, or always with `trustsDate`: a desk must never miss the end of play.
   */
  constructor(onTick = () => {}, { trustsDate = false } = {}) {
    this.view = null;
    this.skewMs = skewMs();
    let shown;
    addEventListener("visibilitychange", () => this.noteDate(true));
    setInterval(() => {
      this.noteDate(trustsDate || document.hidden);
      if (this.text !== shown) onTick();
      shown = this.text;
    }, 100);
  }

  /** Takes a clock view that is `ageMs` old. */
  set(view, ageMs = 0) {
    this.view = view;
    this.skewMs = skewMs();
    this.setAt = performance.now() - ageMs;
  }

  /** `performance.now()` stops while a device sleeps, and the date does not. But the date may
   * also have been set, so the server is asked too. */
  noteDate(mayHaveSlept) {
    const jumpMs = skewMs() - this.skewMs;
    this.skewMs += jumpMs;
    if (jumpMs <= SHORTEST_SLEEP_MS) return;
    if (mayHaveSlept) this.setAt -= jumpMs;
    dispatchEvent(new Event("datejump"));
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

function skewMs() {
  return Date.now() - performance.now();
}

/** Minutes and seconds, rounded up, so that 0:00 means the end. */
export function formatDuration(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
