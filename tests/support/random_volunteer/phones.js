// Phones for the random volunteer: each is a frame with its own storage and its own bad network,
// and all share a date and timers that move only when told to. The pages and the server are the real
// ones, and the clock of play keeps real time, as the server's does.

const STEP_MS = 1000;
/** The date moves by no more at once, or the countdown would take it for a sleep. */
const JUMP_MS = 500;
const HEARTBEAT = new TextEncoder().encode(": heartbeat\n\n");

const START = Date.now();
const phones = new Set();
const timers = new Map();
let nowMs = 0;
let lastTimer = 0;
const inFlight = new Set();
let deskPage;

export class Phone {
  constructor(name) {
    this.name = name;
    this.viewsAt = new Map(); // By its name in storage, the real time at which a view was stored.
    this.storage = newStorage(
      (name) => name.endsWith(":view") && this.viewsAt.set(name, Date.now()),
    );
    // "up"; "down" fails at once; "silent" loses requests; "deaf" loses replies; and "hung"
    // delivers requests once it is up again, even those that the page has given up on.
    this.network = "up";
    this.held = [];
    this.streams = new Set();
    phones.add(this);
  }

  /** Closes whatever is open, as a closed tab is, and opens a desk's card. */
  async open(card) {
    this.close();
    this.card = card;
    for (const [name, at] of this.viewsAt) {
      const stored = { ...JSON.parse(this.storage[name]), at: START + nowMs - (Date.now() - at) };
      this.storage[name] = JSON.stringify(stored); // Its age moves the clock of play.
    }
    // The server forbids framing its pages, so the frame is given a copy of the desk's one file.
    deskPage ??= fetch(card.link).then((reply) => reply.text());
    const html = await deskPage;
    this.frame = Object.assign(document.createElement("iframe"), { hidden: true });
    document.body.append(this.frame);
    const page = this.frame.contentWindow;
    page.document.open();
    page.history.replaceState(null, "", card.link);
    this.equip(page);
    const started = new Promise((done) => page.addEventListener("DOMContentLoaded", done));
    page.document.write(html);
    page.document.close();
    await started;
    await settle();
  }

  close() {
    for (const [id, { phone }] of timers) if (phone === this) timers.delete(id);
    for (const stream of this.streams) stream.abort.abort();
    this.page = null;
    this.frame?.remove();
  }

  /** The server's latest word on the open desk. */
  get view() {
    const name = [...this.viewsAt.keys()].find((each) => each.includes(this.card.desk));
    return JSON.parse(this.storage[name]).view;
  }

  async setNetwork(network) {
    this.network = network;
    if (network === "up") for (const release of this.held.splice(0)) release();
    if (network === "down") for (const stream of this.streams) stream.abort.abort();
    await settle();
  }

  equip(page) {
    this.page = page;
    const addTimer =
      (repeats) =>
      (action, ms = 0) => {
        timers.set(++lastTimer, { phone: this, action, at: nowMs + ms, ms, repeats });
        return lastTimer;
      };
    page.setTimeout = addTimer(false);
    page.setInterval = addTimer(true);
    page.clearTimeout = (id) => timers.delete(id);
    page.Date.now = () => START + nowMs;
    page.AudioContext = undefined;
    page.fetch = (url, options) => this.fetch(page, url, options);
    Object.defineProperty(page, "localStorage", { value: this.storage });
  }

  fetch(page, url, { signal, ...options }) {
    return new Promise((resolve, reject) => {
      const { network } = this;
      signal.addEventListener("abort", () => reject(new Error("The page gave up.")));
      const deliver = async () => {
        const reply = await this.exchange(page, url, options, signal);
        if (network !== "deaf" && this.page === page) resolve(reply);
      };
      if (network === "down") reject(new Error("The network is down."));
      else if (network === "hung") this.held.push(deliver);
      else if (network !== "silent") deliver();
    });
  }

  async exchange(page, url, options, signal) {
    const isStream = options.headers.Accept === "text/event-stream";
    if (isStream && (signal.aborted || this.page !== page)) return null;
    const { promise, resolve } = Promise.withResolvers();
    inFlight.add(promise);
    try {
      if (isStream) return await this.stream(url, options, signal);
      const reply = await fetch(url, options);
      const value = await reply.json();
      return { ok: reply.ok, status: reply.status, json: async () => value };
    } finally {
      inFlight.delete(promise);
      resolve();
    }
  }

  /** What a stream carries while the network is not up arrives when it is, as over TCP. */
  async stream(url, options, signal) {
    const stream = { abort: new AbortController() };
    const body = new ReadableStream({ start: (pipe) => Object.assign(stream, { pipe }) });
    const end = () => this.streams.delete(stream) && stream.pipe.error(new Error("It was cut."));
    const pass = (chunk) => this.streams.has(stream) && stream.pipe.enqueue(chunk);
    const carry = ({ value }) => {
      if (this.network === "up") pass(value);
      else this.held.push(() => pass(value));
    };
    stream.beat = () => this.network === "up" && pass(HEARTBEAT);
    this.streams.add(stream);
    signal.addEventListener("abort", () => stream.abort.abort());
    stream.abort.signal.addEventListener("abort", end);
    try {
      const reader = (
        await fetch(url, { ...options, signal: stream.abort.signal })
      ).body.getReader();
      carry(await reader.read());
      const follow = async () => {
        for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read())
          carry(chunk);
      };
      follow().then(end, end);
    } catch {
      end();
    }
    return { ok: true, body };
  }
}

function newStorage(onSet) {
  return Object.create({
    getItem(name) {
      return Object.hasOwn(this, name) ? this[name] : null;
    },
    setItem(name, text) {
      this[name] = text;
      onSet(name);
    },
    removeItem(name) {
      delete this[name];
    },
  });
}

/** Waits until every request that is on its way has been answered, and the pages have drawn. */
export async function settle() {
  do {
    await Promise.all(inFlight);
    await new Promise(afterMicrotasks);
  } while (inFlight.size);
}

function afterMicrotasks(action) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = action;
  port2.postMessage(null);
}

export async function passTime(ms) {
  for (let passed = JUMP_MS; passed <= ms; passed += JUMP_MS) {
    nowMs += JUMP_MS;
    for (const [id, timer] of [...timers]) {
      if (timer.at > nowMs || !timers.has(id)) continue;
      timer.at = nowMs + timer.ms;
      if (!timer.repeats) timers.delete(id);
      timer.action();
    }
    if (passed % STEP_MS && passed < ms) continue;
    for (const phone of phones) for (const stream of phone.streams) stream.beat();
    await settle();
  }
}

export function closeAll() {
  for (const phone of phones) phone.close();
  phones.clear();
}
