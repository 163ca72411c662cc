import assert from "node:assert/strict";
import test from "node:test";
import { guidedTeam } from "/static/desk/model/guided-team.js";
import { Announcements, Call } from "/static/desk/model/messages.js";
import { Papers } from "/static/desk/model/papers.js";
import { SheetChoice } from "/static/games/sudoku-2012/desk/sheet-choice.js";
import { passTime, useStorage } from "./support.js";

test("unreported marks outlast another paper and a reload, and not another end of play", () => {
  useStorage();
  const [card, sheet] = [0, 1].map((part) => ({ team: 1, part }));
  const papers = new Papers("walk");
  papers.follow("practice");
  papers.open = card;
  papers.setDraft({ 5: true });
  papers.open = sheet;
  papers.report({});
  const reloaded = new Papers("walk");
  reloaded.follow("practice");
  assert.deepEqual([reloaded.draftOf(card), reloaded.draftOf(sheet)], [{ 5: true }, undefined]);
  reloaded.follow("contest");
  assert.equal(reloaded.draftOf(card), undefined);
  passTime(600);
  assert.equal(papers.isTooSoon, true);
  passTime(600);
  assert.equal(papers.isTooSoon, false);
});

test("a new sheet that is refused or taken back leaves the one chosen before it", () => {
  const sheets = (n) => Array.from({ length: n }, (_, at) => ({ sheet: at + 1, grid: ["."] }));
  const choice = new SheetChoice();
  for (const sheet of [3, 5]) choice.choose(1, sheet);
  const shown = [
    choice.shown(1, sheets(5)),
    choice.shown(1, sheets(4)),
    choice.shown(2, sheets(4)),
  ];
  assert.equal(shown.map(({ sheet }) => sheet).join(), "5,3,1");
});

test("the guided round gives each desk of a room a team of its own", () => {
  const desks = ["checker-1", "checker-2", "swapper-1", "swapper-2", "drawer-1", "drawer-2"];
  const team = (number) => {
    const served = { swapper: `swapper-${1 + (number % 2)}`, drawer: `drawer-${1 + (number > 3)}` };
    return { number, room: number < 8 ? "A" : "B", ...served };
  };
  const teams = [1, 2, 3, 4, 5, 6, 7, 8].map(team);
  const setup = { teams, room: "A", rooms: [{ room: "A", desks }], withdrawn: [2] };
  const chosen = desks.map((desk) => guidedTeam({ ...setup, desk }));
  assert.deepEqual([...chosen].sort(), [1, 3, 4, 5, 6, 7]);
  desks.slice(2).forEach((desk, at) => {
    assert.ok(Object.values(team(chosen[at + 2])).includes(desk));
  });
});

test("an announcement sounds once, and stays unread until it is opened", () => {
  useStorage();
  const [one, sameSeq] = [10, 20].map((time) => ({ seq: 4, time }));
  const announcements = new Announcements("read");
  const sounds = [undefined, [one], [one]].map((each) => announcements.follow(each));
  assert.deepEqual([sounds, announcements.unread], [[false, true, false], [one]]);
  announcements.markRead();
  const reloaded = new Announcements("read");
  assert.deepEqual([reloaded.follow([one]), reloaded.follow([sameSeq])], [false, true]);
});

test("a call is said to be heard only once the server has it", async () => {
  let reply;
  const call = new Call({ send: async () => reply ?? Promise.reject({ code: "lost" }) }, () => {});
  const status = (seq, standing) => {
    call.follow({ desk: { seq }, call: standing && { seq: standing } }, true);
    return call.status;
  };
  const sending = call.send({ type: "call_for_help" });
  assert.equal(status(1), "calling");
  await sending;
  assert.deepEqual([status(1), status(2, 2), status(3)], ["unheard", "called", null]);
  reply = { ok: true, seq: 4 };
  await call.send({ type: "call_for_help" });
  assert.deepEqual([status(3), status(4, 4)], ["called", "called"]);
  reply = null;
  await call.send({ type: "call_for_help" });
  assert.equal(status(4, 4), "unheard");
  await call.send({ type: "close_call" });
  assert.equal(status(4, 4), "notClosed");
  reply = { ok: true, seq: 5 };
  await call.send({ type: "close_call" });
  assert.deepEqual([status(4, 4), status(5)], [null, null]);
});
