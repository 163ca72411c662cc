// The vectors are written by the Python rules: see tests/support/desk_vectors.py.

import assert from "node:assert/strict";
import test from "node:test";
import { useGameRules } from "/static/desk/model/game.js";
import { Holdings } from "/static/desk/model/holdings.js";
import { entryOf } from "/static/desk/model/items.js";
import { foresee } from "/static/desk/model/rules.js";
import { Visits } from "/static/desk/model/visits.js";
import { nextSheet, rules } from "/static/games/sudoku-2012/desk/rules.js";
import { OUTAGES } from "./vectors.js";

function givenFor(entry, team, of) {
  if (entry?.type === "issue_sheet") return nextSheet(team.board);
  if (entry?.type !== "swap_problem") return null;
  return (
    entry.handed ??
    (of?.entry.team === entry.team ? of.given : null) ??
    team.nextProblem(entry.problem)
  );
}

test("through an outage, a desk gives each command the verdict of the Python rules", () => {
  for (const { seed, setup, station, teams, steps } of OUTAGES) {
    useGameRules(setup.game === "none" ? null : rules);
    const items = [];
    for (const { id, command, of, moment, refusal, given, team: after, desk } of steps) {
      const place = `seed ${seed}, ${setup.desk}, after ${items.length} items: ${JSON.stringify(command)}`;
      const entry = entryOf(command);
      const holdings = (without) =>
        Holdings.expected(after.team, teams[after.team], setup, items, without);
      const team = holdings(entry && of);
      const visits = Visits.expected(station, setup.rules, items);
      const {
        code,
        lifted_by = [],
        cells = [],
      } = foresee(command, of, { setup, team, visits, moment }) ?? {};
      assert.deepEqual(code ? { code, lifted_by, cells } : null, refusal, place);
      if (refusal) continue;
      assert.equal(givenFor(entry, team, of), given, place);
      // The referee got the entries in time. Only an undo may have come late.
      const [late, madeMs] = [command.vouch?.includes("entered_late"), of?.madeMs];
      items.push({ id, command, of, given, moment, late, madeMs, state: "waiting" });
      const { queue, turn } = Visits.expected(station, setup.rules, items);
      assert.deepEqual(
        [queue, moment.elapsedMs < turn?.lapsesAtMs ? [turn.team, turn.keys.length] : null],
        [desk.queue, desk.turn && [desk.turn.team, desk.turn.draws]],
        place,
      );
      const { hand, solved, giveUpsLeft, board } = holdings();
      assert.deepEqual(
        [hand, solved, giveUpsLeft],
        [after.hand, after.solved, after.give_ups_left],
        place,
      );
      const grids = (sheets) => sheets?.map(({ sheet, grid }) => [sheet, grid]) ?? [];
      assert.deepEqual(grids(board?.sheets), grids(after.sheets), place);
    }
  }
});
