// A slip code: the team padded to three digits or more, the problem to three, a Damm check digit.

export const SHORTEST_CODE = 7;

const DAMM = [
  "0317598642",
  "7092154863",
  "4206871359",
  "1750983426",
  "6123045978",
  "3674209581",
  "5869720134",
  "8945362017",
  "9438617205",
  "2581436790",
];

/** `{team, problem}`, or null if the check digit does not fit. */
export function readSlip(code) {
  if (code.length < SHORTEST_CODE || !/^\d+$/.test(code)) return null;
  if ([...code].reduce((interim, digit) => DAMM[interim][digit], "0") !== "0") return null;
  return { team: Number(code.slice(0, -4)), problem: Number(code.slice(-4, -1)) };
}

export function longestCode(highestTeam) {
  return Math.max(SHORTEST_CODE, String(highestTeam).length + 4);
}
