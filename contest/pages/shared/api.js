// The one client of a contest's HTTP API.

const TIMEOUT_MS = 8000;
const SILENCE_MS = 12000; // Two heartbeats missed.
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

/** `status` is 0 where no answer came, so that a command's fate is unknown. */
export class ApiError extends Error {
  constructor(status, code, message, { reason, values } = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.reason = reason;
    this.values = values;
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/** A page on plain HTTP has no `crypto.randomUUID`. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Api {
  constructor(contest, key = null) {
    this.contest = contest;
    this.key = key;
  }

  /** For the page at /c/{id}/...#KEY. Another key in the address loads the page anew. */
  static ofPage() {
    addEventListener("hashchange", () => location.reload());
    const key = location.hash.replace(/^#(%20)*/, "").match(/^[\w.-]*[\w-]/);
    return new Api(location.pathname.split("/")[2], key ? key[0] : null);
  }

  get(path, options) {
    return this.request(path, options);
  }

  post(path, body, options) {
    return this.request(path, { ...options, body });
  }

  /** The outcome, accepted or refused. A command without an `id` gets a new one. */
  send(command, { preview, effect, ...options } = {}) {
    return this.post(`/commands${query({ preview, effect })}`, withId(command), options);
  }

  /** As `send`, for a batch. The reply has `outcomes`. */
  sendAll(commands, { atomic = false, preview, effect, ...options } = {}) {
    const batch = { commands: commands.map(withId), atomic };
    return this.post(`/batches${query({ preview, effect })}`, batch, options);
  }

  /** `as` is how to read the reply: "json", "text" or "blob". Throws `ApiError`. */
  async request(path, { body, as = "json", timeoutMs = TIMEOUT_MS } = {}) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), timeoutMs);
    try {
      const reply = await this.open(path, { body, signal: abort.signal });
      if (reply.ok) return await reply[as]();
      const answer = await reply.json().catch(() => ({}));
      if (answer.ok === false || answer.outcomes) return answer;
      throw failureOf(reply, answer);
    } catch (error) {
      throw asApiError(error);
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * Calls `onValue` with each value of a view, and reconnects by itself. `onStatus` gets null on
   * each connection and an `ApiError` on each loss. Returns a function that stops it.
   * A browser has six connections to a server for all its tabs: so follow one view a page, and a
   * hidden tab gives its connection back.
   */
  follow(path, onValue, onStatus = () => {}) {
    let abort;
    let stopped = false;
    const run = async () => {
      let waitMs = FIRST_RETRY_MS;
      while (!stopped) {
        if (document.hidden) {
          await new Promise((go) => addEventListener("visibilitychange", go, { once: true }));
          continue;
        }
        abort = new AbortController();
        let connected = false;
        const error = await this.stream(path, abort, (value) => {
          if (!connected) guarded(onStatus, null);
          connected = true;
          guarded(onValue, value);
        });
        if (stopped || document.hidden) continue;
        guarded(onStatus, error);
        waitMs = connected ? FIRST_RETRY_MS : Math.min(LAST_RETRY_MS, waitMs * 2);
        await rest(waitMs * (0.5 + Math.random() / 2));
      }
    };
    const drop = () => abort?.abort();
    const dropIfHidden = () => document.hidden && drop();
    addEventListener("offline", drop);
    addEventListener("datejump", drop); // From a countdown, which needs a new view.
    addEventListener("visibilitychange", dropIfHidden);
    run();
    return () => {
      stopped = true;
      removeEventListener("offline", drop);
      removeEventListener("datejump", drop);
      removeEventListener("visibilitychange", dropIfHidden);
      drop();
    };
  }

  /** Reads one connection to its end, and returns why it ended. */
  async stream(path, abort, onValue) {
    let watchdog;
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => abort.abort(), SILENCE_MS);
    };
    try {
      heard();
      const reply = await this.open(path, { accept: "text/event-stream", signal: abort.signal });
      if (!reply.ok) return failureOf(reply, await reply.json().catch(() => ({})));
      await readEvents(reply, onValue, heard);
      return new ApiError(0, "unreachable", "The stream ended.");
    } catch (error) {
      return asApiError(error);
    } finally {
      clearTimeout(watchdog);
      abort.abort();
    }
  }

  open(path, { body, accept = "application/json", signal }) {
    const headers = { Accept: accept };
    if (this.key) headers.Authorization = `Bearer ${this.key}`;
    const isFile = body instanceof Blob;
    if (body) headers["Content-Type"] = isFile ? body.type : "application/json";
    return fetch(`/api/contests/${this.contest}${path}`, {
      method: body ? "POST" : "GET",
      body: isFile ? body : body && JSON.stringify(body),
      cache: "no-store",
      headers,
      signal,
    });
  }
}

/** Waits, but no longer than until the network is back. */
export function rest(ms) {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      removeEventListener("online", done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    addEventListener("online", done);
  });
}

function withId(command) {
  return { id: newId(), ...command };
}

function query(values) {
  const given = Object.entries(values).filter(([, value]) => value);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** An answer with no `code` is not the server's: a proxy or a Wi-Fi portal gave it. */
function failureOf(reply, { code, message, ...details }) {
  if (!code) return new ApiError(0, "unreachable", reply.statusText);
  return new ApiError(reply.status, code, message, details);
}

function asApiError(error) {
  return error instanceof ApiError ? error : new ApiError(0, "unreachable", error.message);
}

/** A page's own fault is reported as such, and not mistaken for the network's. */
function guarded(callback, value) {
  try {
    callback(value);
  } catch (error) {
    setTimeout(() => {
      throw error;
    });
  }
}

async function readEvents(reply, onValue, onChunk = () => {}) {
  const reader = reply.body.getReader();
  const decoder = new TextDecoder();
  let pending = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onChunk();
    const lines = (pending + decoder.decode(chunk.value, { stream: true })).split("\n");
    pending = lines.pop();
    for (const line of lines) if (line.startsWith("data:")) onValue(JSON.parse(line.slice(5)));
  }
}

/** Sends a form with files, and calls `onValue` with each answer. Throws `ApiError`. */
export async function upload(url, { key, attempt, ...request }, onValue) {
  const headers = {
    Accept: "text/event-stream",
    Authorization: `Bearer ${key}`,
    "Idempotency-Key": attempt,
  };
  try {
    const reply = await fetch(url, { ...request, headers });
    if (!reply.ok) throw failureOf(reply, await reply.json().catch(() => ({})));
    await readEvents(reply, onValue);
  } catch (error) {
    throw asApiError(error);
  }
}
