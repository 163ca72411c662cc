// What a team holds: the server's latest word on it, and this device's later items on top.

import { game } from "./game.js";
import { entryOf, isAfter } from "./items.js";

export class Holdings {
  /** `view` is a team's view joined with its facts. Without one, the team is as at the start. */
  constructor(number, view, setup) {
    const facts = view ?? { seq: 0, ...game.atStart(setup) };
    Object.assign(this, { number, setup, seq: facts.seq, isKnown: Boolean(view) });
    this.withdrawn = Boolean(facts.withdrawn);
    this.checked = new Set(facts.checked);
    this.swappedSolved = new Set(facts.swapped_solved);
    this.givenUp = new Set(facts.given_up);
    this.moved = new Set(facts.moved);
    this.handed = new Set(facts.handed);
    this.workingAsked = new Set(facts.working_asked);
    this.wrongTries = { ...facts.wrong_tries };
    this.cardUnchecked = Boolean(facts.card_unchecked);
    this.reported = { ...facts.reported };
    this.board = game.boardOf(facts);
  }

  /** `without` is an entry that is being amended, as a correction's `of`. */
  static expected(number, view, setup, items, without) {
    const team = new Holdings(number, view, setup);
    for (const item of items.filter((each) => isAfter(each, team.seq))) {
      if (item.of) team.apply(item.of.entry, item.of.given, false);
      if (!item.voided) team.apply(entryOf(item.command) ?? item.command, item.given, true);
      if (item.command.team === number) Object.assign(team.reported, item.reports);
    }
    if (without) team.apply(without.entry, without.given, false);
    return team;
  }

  /** Adds a command's effect, or removes it if it no longer `stands`. */
  apply(command, given, stands) {
    if (command.team !== this.number) return;
    const { type, problem } = command;
    const before = this.solved.join();
    if (type === "check_answer" && command.correct) mark(this.checked, problem, stands);
    else if (type === "check_answer") {
      this.wrongTries[problem] = Math.max(0, (this.wrongTries[problem] ?? 0) + (stands ? 1 : -1));
    } else if (type === "swap_problem") {
      mark(command.solved ? this.swappedSolved : this.givenUp, problem, stands);
      if (given) mark(this.handed, given, stands);
    } else if (type === "ask_for_working") mark(this.workingAsked, problem, command.asked ?? true);
    else if (type === "check_card") this.cardUnchecked = false;
    else if (type === game.move) mark(this.moved, problem, stands);
    game.apply(this.board, command, { given, stands, setup: this.setup });
    if (this.solved.join() !== before) this.cardUnchecked = true;
  }

  problem(number) {
    return this.setup.problems[number - 1];
  }

  wasHanded(problem) {
    return problem <= this.setup.rules.hand || this.handed.has(problem);
  }

  /** Whether a standing entry is about the problem. */
  hasEntry(problem) {
    return this.showsSolved(problem) || this.givenUp.has(problem) || this.wrongTries[problem] > 0;
  }

  hasHad(problem) {
    if (this.wasHanded(problem) || this.wrongTries[problem] > 0) return true;
    // A move with an awarded problem does not show that the team ever held its slip.
    const showsSlip = this.moved.has(problem) && !this.problem(problem)?.awarded;
    return showsSlip || this.checked.has(problem) || this.isTradedIn(problem);
  }

  isTradedIn(problem) {
    return this.swappedSolved.has(problem) || this.givenUp.has(problem);
  }

  isInHand(problem) {
    return this.hasHad(problem) && !this.isTradedIn(problem);
  }

  showsSolved(problem) {
    return this.checked.has(problem) || this.swappedSolved.has(problem) || this.moved.has(problem);
  }

  isSolved(problem) {
    return this.showsSolved(problem) || Boolean(this.problem(problem)?.awarded);
  }

  isConfirmed(problem) {
    return this.checked.has(problem) || Boolean(this.problem(problem)?.awarded);
  }

  get hand() {
    return this.numbers.filter((problem) => this.isInHand(problem));
  }

  get solved() {
    return this.numbers.filter((problem) => this.isSolved(problem));
  }

  get numbers() {
    return this.setup.problems.map(({ number }) => number);
  }

  get giveUpsLeft() {
    const counted = [...this.givenUp].filter((problem) => !this.problem(problem)?.voided);
    return Math.max(0, this.setup.rules.give_ups - counted.length);
  }

  /** The slip to hand over for `tradedIn`, or null if none is left. */
  nextProblem(tradedIn) {
    const isNew = ({ number, voided }) => !voided && number !== tradedIn && !this.hasHad(number);
    return this.setup.problems.find(isNew)?.number ?? null;
  }
}

function mark(set, number, present) {
  if (present) set.add(number);
  else set.delete(number);
}
