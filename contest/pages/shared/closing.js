// @ts-check
// What closing a desk leads to.

/**
 * The desks that stop taking entries. With the last checker or drawer, the whole room does.
 * @template {{desk: string, closed: boolean}} Desk
 * @param {Desk[]} desks Those of one room.
 * @param {string} [only] The desk to close, or else all.
 */
export function closedWith(desks, only) {
  const open = desks.filter(({ closed }) => !closed);
  const staysOpen = only && open.some(({ desk }) => desk !== only && !desk.startsWith("swapper"));
  return staysOpen ? open.filter(({ desk }) => desk === only) : open;
}
