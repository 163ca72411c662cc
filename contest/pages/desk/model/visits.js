// The desk's queue, turn and last visits: the server's latest word, and this device's later items.
// A `moment` is a time on the room's clock: {elapsedMs, isOver}.

import { game } from "./game.js";
import { commandId, entryOf, isAfter } from "./items.js";

export class Visits {
  /** An entry is known here by its key: its `seq`, or its item's id until it has one. */
  constructor({ desk, visits }, rules) {
    this.rules = rules;
    this.closed = desk.closed;
    this.queue = [...desk.queue];
    this.queuedAtEnd = visits.queued_at_end && [...visits.queued_at_end];
    this.lastVisits = visits.last_visits.map(({ seq, team }) => ({ key: seq, team }));
    const { team, draws, lapses_at_ms } = desk.turn ?? {};
    // A move that the chief entered counts too, though it is not among the desk's entries.
    const keys = Array.from({ length: draws }, (_, at) => visits.turn_entries[at] ?? 0);
    this.turn = desk.turn && { team, keys, lapsesAtMs: lapses_at_ms };
    this.dequeuers = new Set(visits.dequeuers);
    // A view that an earlier page stored has no times.
    this.joinedMs = visits.joined_ms ?? {};
    this.turnBegunMs = visits.turn_begun_ms ?? 0;
    /** The entries that count as of their `made_ms`. */
    this.timed = new Set(desk.entries.flatMap(({ seq, event }) => ("made_ms" in event ? seq : [])));
  }

  static expected(view, rules, items) {
    const visits = new Visits(view, rules);
    // An item whose reply was lost still waits, though the view shows it.
    const shown = new Map(view.desk.entries.map(({ seq, command }) => [command.id, seq]));
    const keyOf = (item) => item.outcome?.seq ?? shown.get(commandId(item)) ?? item.id;
    for (const item of items) {
      if (!isAfter(item, view.desk.seq) || shown.has(commandId(item)) || !item.moment) continue;
      const entry = entryOf(item.command);
      if (item.moment.isOver) visits.queuedAtEnd ??= [...visits.queue];
      if (item.of) {
        const target = items.find(({ id }) => id === item.of.id);
        visits.correct(item, target ? keyOf(target) : item.of.seq, keyOf(item));
      } else if (entry && isVisit(entry)) {
        if (item.late && item.madeMs !== undefined) visits.timed.add(keyOf(item));
        visits.serve(entry, keyOf(item), item.moment);
      }
    }
    return visits;
  }

  /** An undo or an amendment, known as `key`, of the entry `old`. */
  correct({ command, of, late, madeMs, moment }, old, key) {
    const entry = entryOf(command);
    if (entry?.team === of.entry.team) return this.replace(old, key);
    this.free(old, !entry && (!late || this.timed.has(old)) && of.entry.team);
    if (!entry || !isVisit(entry) || madeMs === undefined) return;
    const elapsedMs = Math.min(madeMs, moment.elapsedMs);
    const isOver = moment.isOver && elapsedMs === moment.elapsedMs;
    this.timed.add(key);
    this.serveEarlier(entry, key, { elapsedMs, isOver });
  }

  serve(entry, key, moment) {
    const { type, team } = entry;
    if (type === game.move) {
      if (!this.inTurn(entry, moment).continues) this.beginTurn(team, moment);
      this.prolongTurn(key, moment);
    }
    if (moment.isOver) this.lastVisits.push({ key, team });
    this.dequeue(team, key);
  }

  /** As `serve`, for a moment since which other things may have happened. */
  serveEarlier(entry, key, moment) {
    const { type, team } = entry;
    const hasJoinedSince = this.joinedMs[team] > moment.elapsedMs;
    if (type === game.move && this.turnBegunMs <= moment.elapsedMs) {
      const { turn, rules } = this;
      const wentOn =
        turn?.team === team && moment.elapsedMs < turn.lapsesAtMs - rules.turn_lapse_ms;
      const isInLastVisit =
        turn?.keys.length < rules.draws_per_turn && this.hadLastVisit(turn.team);
      if (wentOn || this.inTurn(entry, moment).continues) this.prolongTurn(key, moment);
      else if (!isInLastVisit && !(moment.isOver && this.hadLastVisit(team))) {
        this.beginTurn(team, moment);
        this.prolongTurn(key, moment);
        if (hasJoinedSince) this.turn = null;
      }
    }
    if (moment.isOver) this.lastVisits.push({ key, team });
    if (hasJoinedSince) return;
    this.dequeue(team, key);
    if (!moment.isOver) this.queuedAtEnd &&= this.queuedAtEnd.filter((other) => other !== team);
  }

  beginTurn(team, { elapsedMs }) {
    this.turn = { team, keys: [], lapsesAtMs: 0 };
    this.turnBegunMs = elapsedMs;
  }

  prolongTurn(key, { elapsedMs }) {
    this.turn.keys.push(key);
    this.turn.lapsesAtMs = Math.max(this.turn.lapsesAtMs, elapsedMs + this.rules.turn_lapse_ms);
  }

  dequeue(team, key) {
    if (this.queue.includes(team)) this.dequeuers.add(key);
    this.queue = this.queue.filter((other) => other !== team);
  }

  replace(old, key) {
    if (this.turn) this.turn.keys = this.turn.keys.map((each) => (each === old ? key : each));
    for (const visit of this.lastVisits) if (visit.key === old) visit.key = key;
  }

  /** After an undo, `team` gets back the place in the queue that the entry took from it. */
  free(old, team) {
    if (this.turn) this.turn.keys = this.turn.keys.filter((key) => key !== old);
    this.lastVisits = this.lastVisits.filter(({ key }) => key !== old);
    if (!team || !this.dequeuers.has(old)) return;
    this.queue = [team, ...this.queue.filter((other) => other !== team)];
    this.queuedAtEnd?.push(team);
  }

  /** Whether a checker may serve the team: `{refusal}` if not. */
  atChecker({ team, vouch }, moment) {
    if (!moment.isOver) return {};
    if (this.closed) return refuse("desk_closed");
    if (this.hadLastVisit(team)) return refuse("queue_closed");
    if (this.wasQueued(team) || this.isVouched(vouch, "queued_in_time")) return {};
    return this.unless("queued_in_time", "queue_closed");
  }

  /** Whether the team may make a move: `{refusal}` if not, `{continues}` if within its turn. */
  atMoves(entry, moment) {
    return this.closed ? refuse("desk_closed") : this.inTurn(entry, moment);
  }

  inTurn({ team, vouch }, moment) {
    const hasTurn = this.turn?.team === team && moment.elapsedMs < this.turn.lapsesAtMs;
    const continues = hasTurn && this.turn.keys.length < this.rules.draws_per_turn;
    if (moment.isOver) return this.afterTheEnd(team, vouch, continues);
    if (continues) return { continues };
    if (this.queue[0] === team || this.isVouched(vouch, "its_turn")) return {};
    const othersWait = this.queue.length > 0;
    if (hasTurn && (othersWait || this.vouchesCount))
      return this.unless("its_turn", "must_requeue");
    return othersWait ? this.unless("its_turn", "not_your_turn") : {};
  }

  afterTheEnd(team, vouch, continues) {
    if (this.hadLastVisit(team)) return continues ? { continues } : refuse("queue_closed");
    if (this.isVouched(vouch, "queued_in_time")) return {};
    if (this.wasQueued(team)) {
      const isNext = !this.queue.length || this.queue[0] === team;
      return isNext ? {} : this.unless("queued_in_time", "not_your_turn");
    }
    return continues ? { continues } : this.unless("queued_in_time", "queue_closed");
  }

  /** How many moves the team can make now, with no vouch. One that must only wait has them all. */
  movesLeft(team, moment) {
    const { refusal, continues } = this.atMoves({ team }, moment);
    if (refusal && refusal.code !== "not_your_turn") return 0;
    return this.rules.draws_per_turn - (continues ? this.turn.keys.length : 0);
  }

  /** Whether the team has used up its last visit here. */
  isDoneWith(team, moment) {
    const hasBegun = moment.isOver && this.hadLastVisit(team);
    return hasBegun && !this.inTurn({ team }, moment).continues;
  }

  hadLastVisit(team) {
    return this.lastVisits.some((visit) => visit.team === team);
  }

  wasQueued(team) {
    return (this.queuedAtEnd ?? this.queue).includes(team);
  }

  get vouchesCount() {
    return this.rules.queues === "vouched";
  }

  isVouched(vouches, vouch) {
    return this.vouchesCount && Boolean(vouches?.includes(vouch));
  }

  unless(vouch, code) {
    return refuse(code, this.vouchesCount && { lifted_by: [vouch] });
  }
}

function isVisit({ type }) {
  return type === "check_answer" || type === game.move;
}

function refuse(code, details) {
  return { refusal: { code, ...details } };
}
