// @ts-check
// Which of a team's sheets the drawer sees.

/** @typedef {{sheet: number, grid: string[]}} Sheet */

export class SheetChoice {
  constructor() {
    /** @type {Map<number, number[]>} Each team's chosen sheets, the latest first. */
    this.chosen = new Map();
  }

  /**
   * @param {number} team
   * @param {number} sheet
   */
  choose(team, sheet) {
    this.chosen.set(team, [...new Set([sheet, ...(this.chosen.get(team) ?? [])])]);
  }

  /**
   * The latest choice that exists, since a new sheet may be refused or taken back. With none, the
   * fullest sheet that still has room.
   * @param {number} team
   * @param {Sheet[]} sheets
   */
  shown(team, sheets) {
    const chosen = this.chosen.get(team)?.map((n) => sheets.find(({ sheet }) => sheet === n));
    const room = (/** @type {Sheet} */ { grid }) => grid.join("").split(".").length - 1 || Infinity;
    return chosen?.find(Boolean) ?? [...sheets].sort((a, b) => room(a) - room(b) || 0)[0];
  }
}
