// The other desk cards that have been opened in this browser. Whatever they left in their outboxes
// is sent with their own keys, and shown to the volunteer and the chief until it is settled.

import { Api } from "../shared/api.js";
import { recall, rememberedNames } from "../shared/storage.js";
import { words } from "../shared/words.js";
import { isTrouble } from "./model/items.js";
import { Journal } from "./model/journal.js";
import { Outbox } from "./model/outbox.js";
import { REPORT_EVERY_MS, report } from "./presence.js";
import { STORED_AS, useContest } from "./station.js";

/** A younger item may belong to a tab that is still open and is sending it. */
const ABANDONED_AFTER_MS = 4000;

const t = words("desk");

export const reasonFor = (name) => t(`${name}Reason`);

export class OtherCards {
  /** Under a lead's card, `station` has only its `api`. `onTried` follows each try to send. */
  constructor(station, onChange, onTried = () => {}) {
    Object.assign(this, { station, onChange, onTried });
    this.cards = new Map();
    this.tick();
    setInterval(() => this.tick(), REPORT_EVERY_MS);
  }

  /** Each card that holds something, with how many of its items wait and how many are troubles. */
  get unsettled() {
    const counted = [...this.cards.values()].map(({ desk, outbox: { api, journal } }) => ({
      desk,
      key: api.key,
      waiting: journal.items("waiting").filter(isAbandoned).length,
      troubles: journal.items().filter((item) => isTrouble(item) && isAbandoned(item)).length,
    }));
    return counted.filter(({ waiting, troubles }) => waiting || troubles);
  }

  get outboxes() {
    return [...this.cards.values()].map(({ outbox }) => outbox);
  }

  async tick() {
    this.find();
    await Promise.all([...this.cards.values()].map((card) => this.tend(card)));
    this.onTried();
  }

  find() {
    const { api, view, setup } = this.station;
    for (const name of rememberedNames(`${STORED_AS}:${api.contest}:`)) {
      const desk = name.match(/:([\w-]+):view$/)?.[1];
      const stored = desk && desk !== setup?.desk && recall(name);
      if (!stored?.view || (view && stored.view.origin !== view.origin)) continue;
      if (this.cards.get(desk)?.outbox.api.key === stored.key) continue;
      if (!setup) useContest(recall(name.replace(/view$/, "setup"))?.setup ?? {});
      const { onChange } = this;
      const journal = new Journal(stored.view.origin, desk, onChange);
      const outbox = new Outbox(new Api(api.contest, stored.key), journal, { reasonFor, onChange });
      this.cards.set(desk, { desk, outbox, saidFinished: false });
    }
  }

  async tend(card) {
    const { api, journal } = card.outbox;
    if (!journal.items("waiting").every(isAbandoned)) return;
    await card.outbox.tick();
    const finished = !this.unsettled.some(({ desk }) => desk === card.desk);
    if (finished && card.saidFinished) return;
    card.saidFinished = Boolean(await report(api, journal, finished)) && finished;
  }
}

function isAbandoned({ late, since }) {
  return late || Math.abs(Date.now() - since) >= ABANDONED_AFTER_MS;
}
