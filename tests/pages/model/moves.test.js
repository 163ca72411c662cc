import assert from "node:assert/strict";
import test from "node:test";
import { Draft, isStep, readMove, valuesOf } from "/static/world/moves.js";
import { parseMove } from "/static/world/shorthand.js";

const field = (name, kind, more) => ({ name, kind, required: true, ...more });
const WAYS = ["north", "south", "east", "west"];
const STEP = { type: "step", fields: [field("way", "choice", { choices: WAYS })] };
const BID = {
  type: "bid",
  fields: [
    field("lot", "choice", { choices: [1, 10] }),
    field("amount", "whole", { least: 0, most: 99 }),
    field("sealed", "flag"),
  ],
};
const ROAD = { type: "road", fields: [field("from", "cell"), field("to", "cell")] };
const FORMS = [STEP, BID, ROAD, { type: "add", fields: [] }, { type: "axe", fields: [] }];

test("only a lone direction is a step", () => {
  assert.deepEqual(FORMS.filter(isStep), [STEP]);
});

test("a move is read back from its values, and a missing or wild one is named", () => {
  const bid = { type: "bid", lot: 10, amount: 0, sealed: false };
  assert.deepEqual(readMove(BID, valuesOf(BID, bid)), { move: bid });
  for (const amount of ["", "100", "-1", "-", "1.5"]) {
    assert.equal(readMove(BID, { lot: 1, amount }).faulty.name, "amount");
  }
});

test("taps on the map fill the cells in turn, and digits mend the active number", () => {
  const draft = new Draft(ROAD);
  for (const column of [2, 3, 4]) draft.pick([1, column]);
  draft.focus("from.row");
  for (const key of ["7", "8", "Backspace"]) draft.type(key);
  assert.deepEqual(readMove(ROAD, draft.values).move, { type: "road", from: [7, 2], to: [1, 4] });
});

test("a tally's move may be cut short for as long as it means just one", () => {
  const names = { add: "Přidat výkon", axe: "Pokácet", true: "yes", false: "no" };
  const parse = (text) => parseMove(text, FORMS, (_, name) => names[name] ?? String(name));
  assert.deepEqual(parse("S"), { type: "step", way: "south" });
  assert.deepEqual(parse("Step, north"), { type: "step", way: "north" });
  assert.deepEqual(parse("pri vyk"), { type: "add" });
  assert.deepEqual(parse("b 1 30 +"), { type: "bid", lot: 1, amount: 30, sealed: true });
  assert.deepEqual(parse("road 1,2 3,4"), { type: "road", from: [1, 2], to: [3, 4] });
  for (const text of ["p", ",", "step", "b 1 100 +", "b 1 30 x", "road 1 2 3", "n n"]) {
    assert.equal(parse(text), undefined, text);
  }
});
