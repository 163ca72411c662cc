// The server's last word with this desk's later entries pencilled in. It informs the volunteer and
// judges nothing: every entry still gets its verdict from the server.

import { entryOf, isAfter } from "./items.js";

/** A team's view as it will be. `without` is an entry that is being amended. */
export function expectedTeam(view, items, station, without) {
  const team = JSON.parse(JSON.stringify(view));
  const apply = (entry, given, done) => {
    if (entry?.team === team.team)
      (EFFECTS[entry.type] ?? station.game?.EFFECTS[entry.type])?.(
        team,
        { ...entry, given, done },
        station,
      );
  };
  for (const item of items.filter((each) => isAfter(each, view.seq))) {
    if (item.of) apply(item.of.entry, item.of.given, false);
    apply(entryOf(item.command) ?? item.command, item.given, true);
  }
  if (without) apply(without.entry, without.given, false);
  return team;
}

/** Each writes an entry in, or rubs it out if not `done`. */
const EFFECTS = {
  check_answer(team, { problem, correct, done }) {
    if (correct) mark(team, "solved", problem, done);
    else
      team.wrong_tries[problem] = Math.max(0, (team.wrong_tries[problem] ?? 0) + (done ? 1 : -1));
  },
  ask_for_working(team, { problem }) {
    mark(team, "working_asked", problem, true);
  },
  swap_problem(team, { problem, solved, given, done }, { setup }) {
    mark(team, "hand", problem, !done);
    if (given) mark(team, "hand", given, done);
    if (!solved) mark(team, "given_up", problem, done);
    else if (done) mark(team, "solved", problem, true);
    team.give_ups_left = Math.max(0, setup.rules.give_ups - team.given_up.length);
  },
};

export function mark(team, list, number, present) {
  const others = team[list].filter((other) => other !== number);
  team[list] = present ? [...others, number].sort((a, b) => a - b) : others;
}

/** The slip to hand over for `tradedIn`, or null if none is left. */
export function nextSlip(team, tradedIn, { problems, rules }) {
  const had = new Set([...team.hand, ...team.solved, ...team.given_up, tradedIn]);
  return problems.find(({ number }) => number > rules.hand && !had.has(number))?.number ?? null;
}
