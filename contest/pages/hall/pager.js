// Turns the pages of a list that is too long for the screen.

const PAGE_MS = 8000;

export class Pager {
  constructor(onTurn) {
    this.onTurn = onTurn;
    this.page = 0;
    this.pages = 1;
    this.held = false;
    this.restartTimer();
  }

  /** The current page's share of `rows`. */
  cut(rows, perPage) {
    this.pages = Math.max(1, Math.ceil(rows.length / perPage));
    this.page %= this.pages;
    return rows.slice(this.page * perPage, (this.page + 1) * perPage);
  }

  turn(by) {
    this.page = (this.page + by + this.pages) % this.pages;
    this.restartTimer();
    this.onTurn();
  }

  /** For a new list. A page that was held must not keep its other pages from showing. */
  reset() {
    this.page = 0;
    this.held = false;
    this.restartTimer();
  }

  toggleHold() {
    this.held = !this.held;
    this.turn(0);
  }

  restartTimer() {
    clearTimeout(this.timer);
    if (!this.held) this.timer = setTimeout(() => this.turn(1), PAGE_MS);
  }
}
