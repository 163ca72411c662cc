import assert from "node:assert/strict";
import test from "node:test";
import { useGameRules } from "/static/desk/model/game.js";
import { asTarget, isTrouble } from "/static/desk/model/items.js";
import { noteVoided, rowsOf } from "/static/desk/model/rows.js";
import { check, openDesk, swap } from "./support.js";

const LATE = { late: true };
const types = (server) => server.commands.map(({ type }) => type);
const troubles = (journal) => journal.items().filter(isTrouble);

test("a backlog goes out in order, in batches, as entered late", async () => {
  const { server, outbox, wait } = openDesk();
  for (let problem = 1; problem <= 120; problem += 1) outbox.add(check(problem), LATE);
  await wait("down");
  await wait("up");
  assert.deepEqual(server.batches, [50, 50, 20]);
  assert.ok(server.commands.every(({ problem, vouch }, at) => problem === at + 1 && vouch));
});

test("a late entry says when it was made, and its amendment says the same time", async () => {
  const { server, journal, outbox, wait } = openDesk();
  outbox.add(check(1), { madeMs: 1000 });
  const of = asTarget(journal.get(outbox.add(check(2), { ...LATE, madeMs: 2000 })));
  outbox.add({ type: "amend", command: check(3) }, { of, madeMs: 3000 });
  outbox.add(check(4), LATE); // As an earlier page stored it.
  await outbox.flush();
  await wait("up");
  const times = server.commands.map((command) => (command.command ?? command).made_ms);
  assert.deepEqual(times, [undefined, 2000, 2000, undefined]);
});

test("moves are not dated before an earlier one whose request was held up", async (context) => {
  useGameRules({ move: "move", entries: { move: () => null } });
  context.after(() => useGameRules(null));
  const { server, outbox, wait } = openDesk();
  server.get = async () => ({ entries: [{ seq: 1, event: {}, made_ms: 9000 }] });
  outbox.add({ type: "move", team: 1 }, { madeMs: 1000 });
  server.network = "deaf";
  await outbox.flush();
  for (const madeMs of [5000, 9500]) outbox.add({ type: "move", team: 1 }, { ...LATE, madeMs });
  await wait("up");
  const times = server.commands.map((command) => command.made_ms);
  assert.deepEqual(times, [undefined, 9000, 9500]);
});

test("an entry whose reply was lost counts once", async () => {
  const { server, journal, outbox, wait } = openDesk();
  const id = outbox.add(check(1));
  server.network = "deaf";
  await outbox.flush();
  await wait("up");
  assert.equal(server.records.length, 1);
  assert.equal(journal.get(id).state, "confirmed");
});

test("a refusal whose reply was lost is tried again as late, before what came after", async () => {
  const { server, outbox, wait } = openDesk();
  server.judge = ({ vouch }) => (vouch ? {} : { code: "queue_closed" });
  outbox.add(check(1));
  server.network = "deaf";
  await outbox.flush();
  outbox.add(check(2), LATE);
  await wait("up");
  const log = server.records.map(({ command, outcome }) => [command.problem, outcome.ok]);
  assert.equal(log.join(" "), "1,false 1,true 2,true");
});

test("the log is amended to the slip that changed hands while the reply was lost", async () => {
  const { server, journal, outbox, wait } = openDesk();
  server.judge = ({ command, handed }) => ({ problem: command?.handed ?? handed ?? 9 });
  outbox.add(swap(1), { given: 8 });
  server.network = "deaf";
  await outbox.flush();
  outbox.add(swap(2), { given: 9, late: true });
  await wait("up");
  assert.deepEqual(types(server), ["swap_problem", "amend", "swap_problem"]);
  assert.equal(server.commands[1].command.handed, 8);
  assert.deepEqual(troubles(journal), []);
});

test("a slip that the volunteer was not told to hand over is a trouble", async () => {
  const { server, journal, outbox, wait } = openDesk();
  server.judge = () => ({ problem: 12 });
  outbox.add(swap(1), { given: null, late: true });
  await wait();
  const [{ given, told }] = troubles(journal);
  assert.deepEqual([given, told], [12, null]);
});

for (const [verdict, log] of [
  [{ code: "give_up_limit" }, ["swap_problem"]],
  [{}, ["swap_problem", "undo"]],
]) {
  test(`with no verdict a foreseen refusal is told, and holds: ${log}`, async () => {
    const { server, journal, outbox, wait } = openDesk();
    server.judge = ({ type }) => (type === "undo" ? {} : verdict);
    outbox.add(swap(1), { expected: { ok: false, local: true, code: "give_up_limit" } });
    server.network = "deaf";
    await outbox.flush();
    await wait("down");
    const told = troubles(journal);
    await wait("up");
    assert.equal(told[0].outcome.code, "give_up_limit");
    assert.deepEqual(troubles(journal), told);
    assert.deepEqual(types(server), log);
  });
}

test("an undo made offline is vouched as late, and names the entry's device", async () => {
  const { server, outbox, wait } = openDesk();
  const id = outbox.add(check(1), { device: "one" });
  await outbox.flush();
  outbox.takeBack(id, { device: "other", late: true });
  await wait();
  const { type, seq, vouch, device } = server.commands[1];
  assert.deepEqual([type, seq, vouch, device], ["undo", 1, ["entered_late"], "one"]);
});

test("an entry that is undone before it was sent never reaches the log", async () => {
  const { server, outbox, wait } = openDesk();
  outbox.takeBack(outbox.add(check(1), LATE));
  await wait();
  assert.deepEqual(server.records, []);
});

test("undoing an amendment amends it back, with its slip", async () => {
  const { server, outbox } = openDesk();
  server.judge = () => ({ problem: 8 });
  const id = outbox.add(swap(1), { given: 8 });
  const of = { id, entry: swap(1), given: 8 };
  const amendment = outbox.add({ type: "amend", command: swap(2) }, { of, given: 8 });
  await outbox.flush();
  outbox.takeBack(amendment);
  await outbox.flush();
  const { type, seq, command } = server.commands[2];
  assert.deepEqual([type, seq, command], ["amend", 2, { ...swap(1), handed: 8 }]);
});

test("the amendment of an entry that was refused takes its place", async () => {
  const { server, journal, outbox, wait } = openDesk();
  server.judge = ({ problem }) => (problem === 1 ? { code: "already_solved" } : {});
  const of = { id: outbox.add(check(1), LATE), entry: check(1) };
  outbox.add({ type: "amend", command: check(2) }, { of, late: true });
  await wait();
  assert.deepEqual(types(server), ["check_answer", "check_answer"]);
  assert.deepEqual(troubles(journal), []);
});

test("a malformed command does not hold up its batch", async () => {
  const { server, journal, outbox, wait } = openDesk();
  for (const command of [check(1), { ...check(2), team: "?" }, check(3)]) outbox.add(command, LATE);
  await wait();
  assert.equal(server.records.length, 2);
  assert.equal(troubles(journal)[0].outcome.code, "malformed");
});

test("what a restore lost is resent, unless somebody else had undone it", async () => {
  const { server, journal, outbox } = openDesk();
  for (const problem of [1, 2, 3]) outbox.add(check(problem));
  await outbox.flush();
  noteVoided(journal, [3]);
  server.records.length = 1;
  await outbox.doubt();
  assert.equal(server.commands.map(({ problem }) => problem).join(), "1,2");
  assert.equal(troubles(journal)[0].outcome.code, "was_corrected");
});

test("nothing made in practice is sent afterwards, even to a restored log", async () => {
  const { server, journal, outbox, wait } = openDesk();
  server.clock.practice = true;
  outbox.add(check(1), { practice: true });
  await wait();
  assert.equal(server.commands[0].practice, true);
  outbox.add(check(2), { practice: true, late: true });
  await wait("down");
  server.records = [];
  server.clock.practice = false;
  await wait("up");
  assert.deepEqual([server.records, journal.items(), outbox.droppedPractice], [[], [], 1]);
});

test("what was entered in the contest on a phone that still showed practice is kept to be read", async () => {
  const { server, journal, outbox, wait } = openDesk();
  outbox.add(check(1), { practice: true, late: true });
  await wait("down");
  outbox.add(check(2), { practice: true, late: true });
  server.clock.elapsed_ms = 4000;
  await wait("up");
  await outbox.doubt();
  const kept = troubles(journal).map(({ command, outcome }) => [command.problem, outcome.code]);
  assert.deepEqual([server.records, kept], [[], [[2, "made_in_practice"]]]);
  assert.equal(outbox.droppedPractice, 1);
});

test("a pause does not move the start", async () => {
  const { server, outbox, wait } = openDesk();
  server.startedAt = 2000;
  for (const earlyAt of [1999, 2000]) outbox.add(check(earlyAt), { late: true, earlyAt });
  await wait();
  assert.equal(server.commands.map(({ problem }) => problem).join(), "2000");
});

test("draws that follow one that was held up on its way are not dated before it", async () => {
  useGameRules({ move: "draw_piece", entries: { draw_piece: () => null } });
  const { server, outbox, wait } = openDesk();
  const draw = (problem) => ({ type: "draw_piece", team: 1, problem });
  server.get = async () => ({ entries: [{ seq: 1, made_ms: 900, event: {} }] });
  server.judge = ({ problem }) => {
    if (problem === 1) outbox.add(draw(2), { late: true, madeMs: 200 });
    return {};
  };
  outbox.add(draw(1), { madeMs: 100 });
  await outbox.flush();
  await wait();
  assert.equal(server.commands[1].made_ms, 900);
});

test("a phone that missed the start sends only what was entered after it", async () => {
  const { server, journal, outbox, wait } = openDesk();
  outbox.add(check(1), { late: true, earlyAt: 3999 });
  outbox.add(check(2), { late: true, earlyAt: 4000 });
  await wait();
  assert.equal(server.commands.map(({ problem }) => problem).join(), "2");
  assert.equal(troubles(journal)[0].outcome.code, "made_before_start");
});

test("a phone can undo its own latest entry, and not the other phone's later one", async () => {
  const { journal, outbox } = openDesk();
  const id = outbox.add(check(1));
  await outbox.flush();
  const theirs = { seq: 2, time: 0, command: { ...check(2), id: "theirs" }, event: {} };
  const rows = rowsOf(journal.items(), [theirs], []);
  assert.equal(
    rows.map(({ key, canUndo }) => `${key} ${canUndo}`).join(),
    `2 undefined,${id} true`,
  );
});

const step = (direction) => ({ type: "make_move", team: 1, move: { type: "step", direction } });

for (const network of ["deaf", "down"]) {
  test(`on a ${network} network, a move that went out is repeated as it was, and no other is sent`, async () => {
    useGameRules({ entries: { make_move: () => null } });
    const { server, journal, outbox, wait } = openDesk();
    await wait();
    server.network = network;
    const sent = outbox.add(step("north"));
    await outbox.flush();
    const queued = outbox.add(step("east"));
    await wait();
    assert.ok(journal.get(sent).overdue && outbox.isBehind);
    const madeOffline = outbox.add(step("west"), { late: true });
    server.network = "up";
    await outbox.doubt();
    assert.deepEqual(server.commands, [{ ...step("north"), id: sent }]);
    assert.equal(journal.get(sent).state, "confirmed");
    for (const id of [queued, madeOffline]) assert.equal(journal.get(id).outcome.code, "not_sent");
  });
}
