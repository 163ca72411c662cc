import assert from "node:assert/strict";
import test from "node:test";
import { PaperTyping } from "/static/games/sudoku-2012/chief/paper-typing.js";
import { parseMinutes } from "/static/shared/minutes.js";

test("minutes are read as people type them", () => {
  const typed = ["5", "1,5", "1.5", "1:30", "−0:30", "+ 2", "1:75", "1,5,5", ""];
  const none = undefined;
  assert.deepEqual(typed.map(parseMinutes), [300, 90, 90, 90, -30, 120, none, none, none]);
});

test("keys typed while a sheet is being recorded go to the next team's fields", async () => {
  let answer;
  const recorded = [];
  const record = async () => {
    recorded.push(typing.team);
    await new Promise((resolve) => (answer = resolve));
    typing.goOn({});
  };
  const typing = new PaperTyping({ rowsInLog: () => [], record, onChange() {}, onField() {} });
  typing.open({ team: "1" });
  typing.type("4", "Record", "1", "2", "Enter", "3", "Enter");
  typing.pressWaitingKeys();
  assert.deepEqual([typing.team, recorded], ["1", ["1"]]);
  answer();
  await new Promise(setImmediate);
  typing.pressWaitingKeys();
  assert.deepEqual([typing.team, typing.sheet, typing.field], ["12", "3", "grid"]);
});
