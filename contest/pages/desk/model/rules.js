// The rules of play as one desk can apply them by itself, for when the server gives no verdict.
// They are the only twin of `contest/rules/`, and vectors that those write hold them in step.
//
// A rule takes an entry and its circumstances, and returns a refusal, or nothing:
//
//   setup    the set-up view
//   team     the team's `Holdings`
//   visits   the desk's `Visits`
//   moment   the room's clock: {elapsedMs, isOver, phase}
//   late     whether queues and the end do not apply, as for an amendment
//   onPaper  whether the paper is vouched for

import { game } from "./game.js";
import { entryOf } from "./items.js";

/** The refusal that the server would give a command, as an outcome, or null. For a correction,
 * `of` is what it corrects; `team` must then be without that entry, unless this is an undo. */
export function foresee(command, of, circumstances) {
  const refusal = refusalOf(command, of, circumstances);
  return refusal ? { ok: false, local: true, ...refusal } : null;
}

function refusalOf(command, of, circumstances) {
  const { setup, team, moment } = circumstances;
  if (moment.phase === "final") return { code: "contest_final" };
  if (command.type === "undo") return hasDependents(team, of) && { code: "has_dependents" };
  const entry = entryOf(command);
  if (!entry) return null;
  if (team.withdrawn) return { code: "team_withdrawn" };
  const elsewhere = rightDesk(setup, entry.team, entry.problem);
  if (elsewhere) return elsewhere;
  if (moment.phase === "ready") return { code: "not_started" };
  const isPaperOnly = !hasDesks(setup, "checker") || !hasDesks(setup, "swapper");
  const onPaper = isPaperOnly || Boolean(entry.vouch?.includes("on_paper"));
  const rule = { check_answer: check, swap_problem: swap, ...game.entries }[entry.type];
  // For the same team, an amended swap that names no slip keeps the one that it handed out.
  const kept = of?.entry.team === entry.team && of.given && { handed: of.given };
  return rule({ ...kept, ...entry }, { ...circumstances, onPaper, late: Boolean(of) });
}

/** `wrong_desk`, if this team or problem belongs to another desk. Either may be unknown yet. */
export function rightDesk(setup, team, problem) {
  const registration = setup.teams.find(({ number }) => number === team);
  if (registration && (registration.room ?? "") !== (setup.room ?? "")) {
    return { code: "wrong_desk", room: registration.room };
  }
  const subject = setup.role === "checker" ? setup.problems[problem - 1] : registration;
  const desk = subject?.[setup.role];
  return subject && desk !== setup.desk ? { code: "wrong_desk", desk } : null;
}

function hasDesks({ rooms, room, desks }, role) {
  const here = rooms?.find((each) => each.room === room)?.desks ?? desks;
  return here.some((desk) => desk.startsWith(role));
}

export function isUnconfirmed(team, problem) {
  return team.isSolved(problem) && !team.isConfirmed(problem) && hasDesks(team.setup, "checker");
}

function check(entry, circumstances) {
  const { team, visits, moment, late, setup } = circumstances;
  const { problem, correct } = entry;
  const isOnlyATry = late && !correct && setup.format > 1;
  if (!isUnconfirmed(team, problem) && !isOnlyATry) {
    if (team.isSolved(problem)) return { code: "already_solved" };
    if (team.isTradedIn(problem)) return { code: "not_in_hand" };
  }
  const visit = late ? {} : visits.atChecker(entry, moment);
  return combinedRefusal(visit.refusal, neverHad(problem, circumstances));
}

function swap({ problem, solved, handed }, circumstances) {
  const { team, visits, moment, late } = circumstances;
  if (handed && !team.problem(handed)) return { code: "unknown_problem" };
  if (handed && (handed === problem || team.wasHanded(handed))) return { code: "already_handed" };
  if (team.isTradedIn(problem)) return { code: "not_in_hand" };
  const refusal = !solved && cannotGiveUp(team, problem, handed);
  if (refusal) return refusal;
  if (moment.isOver && !late) return { code: visits.closed ? "desk_closed" : "queue_closed" };
  return combinedRefusal(
    neverHad(problem, circumstances),
    solved && notSolved(problem, circumstances),
  );
}

function cannotGiveUp(team, problem, handed) {
  if (team.isSolved(problem)) return { code: "already_solved" };
  if (!team.giveUpsLeft && !team.problem(problem).voided) return { code: "give_up_limit" };
  return !(handed ?? team.nextProblem(problem)) && { code: "no_problems_left" };
}

function neverHad(problem, { team, onPaper }) {
  return !team.hasHad(problem) && !onPaper && { code: "not_in_hand", lifted_by: ["on_paper"] };
}

export function notSolved(problem, { team, onPaper }) {
  return !team.isSolved(problem) && !onPaper && { code: "not_solved", lifted_by: ["on_paper"] };
}

/** A refusal that no vouch lifts, or else the first, with all the vouches that it would take. */
export function combinedRefusal(...refusals) {
  const found = refusals.filter(Boolean);
  const firm = found.find((refusal) => !refusal.lifted_by);
  if (firm || !found.length) return firm;
  const vouches = new Set(found.flatMap((refusal) => refusal.lifted_by));
  return { code: found[0].code, lifted_by: [...vouches].sort() };
}

function hasDependents(team, { entry, given }) {
  const { type, problem, correct } = entry;
  if (type === "swap_problem") return Boolean(given) && team.hasEntry(given);
  if (type !== "check_answer") return game.hasDependents(team.board, entry, given);
  return correct && (team.swappedSolved.has(problem) || team.moved.has(problem));
}
