// @ts-check
// Checks a log's hash chain against the hash on a diploma, as `events/record.py` defines it.

/**
 * @typedef {{seq: number, time: number, by: string, command: any, event: any, hash: string}} Logged
 * @typedef {{records: Logged[], brokenAt?: number}} Chain
 */

const ENDING_LENGTH = ',"hash":""}'.length + 64;
const FEWEST_DIGITS = 32;
const RECORDS_AT_ONCE = 2000;

const PRIMES = [...Array(312).keys()].filter(
  (n) => n > 1 && [...Array(n).keys()].every((by) => by < 2 || n % by),
);
const fractionBits = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const ROUND_CONSTANTS = PRIMES.map(Math.cbrt).map(fractionBits);
const FIRST_STATE = PRIMES.slice(0, 8).map(Math.sqrt).map(fractionBits);

/**
 * SHA-256, by FIPS 180-4. A browser offers its own only over HTTPS, which a school may lack.
 * @param {string} prefix ASCII
 * @param {Uint8Array} bytes
 */
function sha256(prefix, bytes) {
  const length = prefix.length + bytes.length;
  const padded = new Uint8Array(Math.ceil((length + 9) / 64) * 64);
  for (let n = 0; n < prefix.length; n++) padded[n] = prefix.charCodeAt(n);
  padded.set(bytes, prefix.length);
  padded[length] = 0x80;
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, length * 8);
  const turn = (/** @type {number} */ x, /** @type {number} */ n) => (x >>> n) | (x << (32 - n));
  const w = new Int32Array(64);
  let state = FIRST_STATE;
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let n = 0; n < 64; n++) {
      if (n < 16) w[n] = view.getInt32(block + 4 * n);
      else {
        const [x, y] = [w[n - 15], w[n - 2]];
        const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + w[n - 16] + w[n - 7];
        w[n] = mixed + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      }
      const chosen = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
      const first = h + chosen + ROUND_CONSTANTS[n] + w[n];
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [h, g, f, e, d, c, b, a] = [g, f, e, (d + first) | 0, c, b, a, (first + second) | 0];
    }
    const added = [a, b, c, d, e, f, g, h];
    state = state.map((word, n) => (word + added[n]) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/**
 * Every byte counts, line ends too.
 * @param {Uint8Array} log
 * @param {(records: number) => Promise<void>} progress
 * @returns {Promise<Chain>}
 */
async function checkChain(log, progress) {
  /** @type {Logged[]} */
  const records = [];
  const decoder = new TextDecoder();
  let hash = "0".repeat(64);
  for (let start = 0; start < log.length || !records.length; ) {
    const end = log.indexOf(10, start);
    const line = log.subarray(start, Math.max(start, end));
    hash = sha256(hash, line.subarray(0, -ENDING_LENGTH));
    const text = decoder.decode(line);
    if (!text.endsWith(`,"hash":"${hash}"}`)) return { records: [], brokenAt: records.length + 1 };
    records.push(JSON.parse(text));
    start = end + 1;
    if (records.length % RECORDS_AT_ONCE === 0) await progress(records.length);
  }
  return { records };
}

/**
 * A team's records, and the corrections of them.
 * @param {Logged[]} records
 * @param {number} team
 */
function recordsOf(records, team) {
  const own = new Set();
  for (const { seq, command, event } of records) {
    const named = [command?.team, command?.command?.team, ...(command?.teams ?? [])];
    const corrected = [command?.seq, ...(event.seqs ?? [])];
    if (named.includes(team) || corrected.some((each) => own.has(each))) own.add(seq);
  }
  return own;
}

class Verifier {
  constructor() {
    const { dataset } = document.getElementById("verifier");
    /** @type {Record<string, string>} */
    this.words = JSON.parse(dataset.words);
    /** @type {string[]} Events that change no result. */
    this.harmless = JSON.parse(dataset.harmless);
    const [hash, file] = document.querySelectorAll("input");
    this.hash = hash;
    this.file = file;
    this.team = document.querySelector("select");
    /** @type {Chain | null} */
    this.chain = null;
    this.loads = 0;
    const asked = new URLSearchParams(location.search);
    this.hash.value = asked.get("hash") ?? this.hash.value;
    this.team.value = asked.get("team") ?? "";
    this.hash.oninput = this.team.onchange = () => this.chain && this.show();
    this.file.onchange = () => this.file.files[0] && this.load(this.file.files[0].arrayBuffer());
    this.load(
      fetch("log.jsonl", { cache: "no-cache" }).then((reply) =>
        reply.ok ? reply.arrayBuffer() : Promise.reject(reply),
      ),
    );
  }

  /** @param {Promise<ArrayBuffer>} coming A browser lets no page read a folder by itself. */
  async load(coming) {
    const load = ++this.loads;
    const progress = async (/** @type {number} */ seq) => {
      if (load === this.loads) this.say("wait", "checking", { seq });
      await new Promise((go) => setTimeout(go));
    };
    this.chain = null;
    document.getElementById("records").textContent = "";
    await progress(0);
    const chain = await coming
      .then((bytes) => checkChain(new Uint8Array(bytes), progress))
      .catch(/** @returns {null} */ () => null);
    if (load !== this.loads) return;
    this.chain = chain;
    if (!chain) return this.say("wait", "noLog");
    this.show();
    document.querySelector(".target")?.scrollIntoView({ block: "center" });
  }

  /**
   * @param {string} tone
   * @param {string} key
   * @param {Record<string, number>} values
   */
  say(tone, key, values = {}) {
    const textContent = this.words[key].replace(/{(\w+)}/g, (_, name) => `${values[name]}`);
    Object.assign(document.getElementById("verdict"), { className: tone, textContent });
  }

  show() {
    const { records, brokenAt } = this.chain;
    const typed = this.hash.value.replace(/\s/g, "").toLowerCase();
    const isShort = typed.length < FEWEST_DIGITS;
    const seq = isShort ? 0 : records.findIndex(({ hash }) => hash.startsWith(typed)) + 1;
    const later = records.slice(seq).filter(({ event }) => !this.harmless.includes(event.type));
    if (brokenAt) this.say("bad", "broken", { seq: brokenAt });
    else if (isShort) this.say("wait", "unbroken", { seq: records.length, digits: FEWEST_DIGITS });
    else if (!seq) this.say("bad", "otherHash");
    else if (later.length) this.say("wait", "goesOn", { seq, later: later.length });
    else this.say("good", "matches", { seq });

    const own = recordsOf(records, Number(this.team.value));
    const listed = records.filter((each) => own.has(each.seq) || location.hash === `#r${each.seq}`);
    const body = /** @type {HTMLTableSectionElement} */ (document.getElementById("records"));
    body.textContent = "";
    for (const { seq: number, time, by, command, event } of listed) {
      const row = body.insertRow();
      row.className = location.hash === `#r${number}` ? "target" : "";
      const { type, ...facts } = event.type === "refused" ? { ...command, ...event } : event;
      const told = Object.entries({ ...facts, reason: command?.reason })
        .filter(([name, value]) => value !== undefined && !["id", "device", "setup"].includes(name))
        .map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
      row.insertCell().textContent = `${number}`;
      row.insertCell().textContent = `${new Date(time).toLocaleString()}, ${by}`;
      const name = this.words[`event_${type}`] ?? type;
      const remark = seq && number > seq ? this.words.notCovered : "";
      row.insertCell().textContent = `${name} (${told.join(", ")}) ${remark}`;
    }
  }
}

new Verifier();
