// Sends a ruling, and makes sure that it counts once.

import { newId, rest } from "../shared/api.js";
import { api, model, update } from "./model.js";

const RETRY_MS = 2000;
const MAX_TRIES = 100;
/** These mean "now", so they must not act once the network is back. */
const NEVER_LATE = [
  "start_clock",
  "pause_clock",
  "resume_clock",
  "set_clock",
  "end_play",
  "close_desk",
];

/** What is sent in a practice is marked, so that it cannot count if it arrives afterwards. */
const stamped = (ruling) => ({ id: newId(), practice: model.live.clock.practice, ...ruling });

/** The server's reply to a ruling or a plain command. Throws `ApiError`. */
export async function postRuling(ruling, query = {}) {
  const path = `/rulings?${new URLSearchParams(query)}`;
  const reply = await api.post(path, stamped(ruling));
  if (reply.ok && !query.preview) update(model, { recorded: model.recorded + 1 });
  return reply;
}

export const refusalIn = (reply) => reply.outcomes.find((outcome) => !outcome.ok);

/** Sends one ruling at a time. `error` says what stands in its way, or what refused it. */
export class Sender {
  constructor() {
    Object.assign(this, { busy: false, error: null, stopped: false });
  }

  /** The reply if it is accepted, else null. With no answer it goes again, under the same id. */
  async send(ruling, effect) {
    if (this.busy) return null;
    update(this, { busy: true, error: null });
    const once = stamped(ruling);
    for (let tries = 0; tries < MAX_TRIES && !this.stopped; tries++) {
      try {
        const reply = await postRuling(once, effect ? { effect } : {});
        update(this, { busy: false, error: refusalIn(reply) });
        return reply.ok ? reply : null;
      } catch (error) {
        update(this, { error });
        if (!error.passing || NEVER_LATE.includes(ruling.type)) break;
        await rest(RETRY_MS);
      }
    }
    update(this, { busy: false });
    return null;
  }
}
