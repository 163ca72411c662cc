import assert from "node:assert/strict";
import test from "node:test";
import { Form } from "/static/desk/model/form.js";
import { Sightings } from "/static/desk/model/sightings.js";
import { readSlip } from "/static/desk/model/slip.js";
import { check, passTime } from "./support.js";
import { CODES } from "./vectors.js";

const codeOf = (team, problem) =>
  CODES.find((each) => each.join().startsWith(`${team},${problem},`))[2];
const slipIn = (form) => [form.number("team"), form.number("problem")];

function filledIn(texts) {
  const form = new Form(
    () => 400,
    () => {},
  );
  form.reset(texts);
  return form;
}

function pressKeys(form, digits, gapMs) {
  [...digits].forEach((digit, at) => {
    if (!form.hear(digit, at * gapMs)) form.type(digit);
  });
}

test("any wrong digit or swap of neighbours in a slip code is caught", () => {
  for (const [team, problem, code] of CODES) {
    assert.deepEqual(readSlip(code), { team, problem });
    for (let at = 0; at < code.length; at += 1) {
      const replaced = [..."0123456789"].map((n) => code.slice(0, at) + n + code.slice(at + 1));
      const swapped = code.slice(0, at) + (code[at + 1] ?? "") + code[at] + code.slice(at + 2);
      const wrong = [...replaced, swapped].filter((other) => other !== code);
      assert.deepEqual(wrong.filter(readSlip), []);
    }
  }
});

for (const field of [null, "team", "problem", "handed"]) {
  for (const team of [7, 386]) {
    test(`team ${team}'s code replaces another team's slip, with the cursor in ${field}`, () => {
      const form = filledIn({ team: 66, problem: 5 });
      if (field) form.focus(field);
      for (const digit of codeOf(team, 1)) form.type(digit);
      assert.deepEqual(slipIn(form), [team, 1]);
    });
  }
}

test("a number typed after a whole slip is the next team, and not this team's problem", () => {
  const form = filledIn({ team: 66, problem: 5 });
  form.type("7");
  assert.deepEqual(slipIn(form), [7, null]);
});

test("a scan while an answer is noted is a scan, and the same digits by hand are an answer", () => {
  const [scanned, typed] = [10, 200].map((gapMs) => {
    const form = filledIn({ team: 66, problem: 5 });
    form.focus("answer");
    pressKeys(form, codeOf(7, 1), gapMs);
    return [...slipIn(form), form.texts.answer];
  });
  assert.deepEqual(scanned, [7, 1, ""]);
  assert.deepEqual(typed, [66, 5, codeOf(7, 1)]);
});

test("a slip held still is one scan, through blurred frames too", () => {
  const [one, other] = [codeOf(7, 1), codeOf(386, 9)];
  const frames = [
    [one],
    [one],
    [],
    [one],
    [one, other],
    [],
    [],
    [],
    [],
    [one],
    [other],
    ["a link"],
  ];
  const sightings = new Sightings();
  const scans = frames.map((texts, at) => sightings.see(texts, at * 500));
  assert.deepEqual(scans.filter(Boolean), [one, one, other]);
});

test("an amendment ends at the next slip, or when it is left alone", () => {
  const form = filledIn();
  form.edit({ entry: check(5) });
  pressKeys(form, codeOf(7, 1), 10);
  assert.deepEqual([form.editing, ...slipIn(form)], [null, 7, 1]);
  form.edit({ entry: check(5) });
  passTime(29000);
  form.endDigits(false);
  passTime(29000);
  assert.equal(form.isForgotten, false);
  passTime(1000);
  assert.equal(form.isForgotten, true);
});
