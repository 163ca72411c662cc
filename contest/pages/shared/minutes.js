// @ts-check
// A time as people type it.

/**
 * "5", "-2", "1:30" or "0,5" minutes as seconds, or undefined.
 * @param {string} text
 */
export function parseMinutes(text) {
  const [found, sign, minutes, seconds = 0] =
    text.trim().match(/^([-−+]?)\s*(\d{1,4}(?:[.,]\d+)?)(?::([0-5]\d))?$/) ?? [];
  if (!found) return undefined;
  const total = Math.round(60 * Number(minutes.replace(",", ".")) + Number(seconds));
  return sign === "" || sign === "+" ? total : -total;
}
