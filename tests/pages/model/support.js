// A browser's storage, a clock and a server, as far as an outbox needs them.

import { webcrypto } from "node:crypto";
import { Journal } from "/static/desk/model/journal.js";
import { Outbox } from "/static/desk/model/outbox.js";
import { ApiError } from "/static/shared/api.js";

globalThis.crypto ??= webcrypto; // Node 18 lacks it.

let nowMs = 1e12;
Date.now = () => nowMs;

export function passTime(ms) {
  nowMs += ms;
}

export function useStorage(stored = {}) {
  const methods = {
    getItem: (name) => localStorage[name] ?? null,
    setItem: (name, text) => Object.assign(localStorage, { [name]: text }),
    removeItem: (name) => delete localStorage[name],
  };
  const value = Object.assign(Object.create(methods), stored);
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
}

/** `network` is "up", "down", or "deaf" to lose the replies to commands. */
export class Server {
  network = "up";
  clock = { practice: false, time: 5000, elapsed_ms: 1000 };
  records = [];
  batches = [];
  judge = () => ({});

  async post(_path, { ids }) {
    if (this.network === "down") throw new ApiError(0, "unreachable");
    const seqs = ids.map((id) => this.find(id)?.outcome.seq ?? null);
    return { seqs, clock: this.clock, started_at: this.startedAt };
  }

  async sendAll(commands) {
    if (this.network === "down") throw new ApiError(0, "unreachable");
    if (commands.some(({ team }) => team === "?")) throw new ApiError(400, "malformed");
    this.batches.push(commands.length);
    const outcomes = commands.map((command) => this.record(command));
    if (this.network === "deaf") throw new ApiError(0, "unreachable");
    return { outcomes };
  }

  record(command) {
    const first = this.find(command.id);
    if (first && JSON.stringify(first.command) === JSON.stringify(command)) return first.outcome;
    if (first) return { ok: false, seq: null, code: "id_reused" };
    const verdict = this.judge(command);
    const outcome = { ok: !verdict.code, seq: this.records.length + 1, ...verdict };
    this.records.push({ command, outcome });
    return outcome;
  }

  find(id) {
    return this.records.find(({ command }) => command.id === id);
  }

  get commands() {
    return this.records.map(({ command }) => command);
  }
}

export function openDesk(stored) {
  useStorage(stored);
  const [server, journal] = [new Server(), new Journal("origin", "desk", () => {})];
  const outbox = new Outbox(server, journal, { reasonFor: String, onChange: () => {} });
  const wait = async (network = server.network) => {
    server.network = network;
    nowMs += 3000;
    await outbox.tick();
  };
  return { server, journal, outbox, wait };
}

export const check = (problem) => ({ type: "check_answer", team: 1, problem, correct: true });
export const swap = (problem) => ({ type: "swap_problem", team: 1, problem, solved: true });
