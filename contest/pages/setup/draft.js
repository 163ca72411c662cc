// @ts-check
// A set-up that is being edited: the contest file's values, the chosen files, and what the server
// last said of them. It knows nothing of the page.

import { ApiError, newId, upload } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";

/**
 * @typedef {import("api").UploadAnswer} Answer
 * @typedef {Record<string, any>} Settings A null is left to the server to suggest.
 * @typedef {{url: string, method: string, key: string, query?: Record<string, string>}} Target
 */

const TYPING_PAUSE_MS = 500;

export const COLUMN_SECTIONS = { teams: "columns", problems: "problem_columns" };

/** What the public sees, as the three settings of `[hall]`. */
export const PUBLICITY = {
  nothing: { standings: "hidden", freeze: "0m", until: "reveal" },
  untilLate: { standings: "live", freeze: "15m", until: "reveal" },
  everything: { standings: "live", freeze: "0m", until: "final" },
};

/** @param {string} title */
export function idFor(title) {
  const plain = title.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 40).replace(/-$/, "");
}

export class Draft {
  /** @type {Map<string, File>} By the key that names it, such as "teams" or "diplomas.logo". */
  files = new Map();
  /** @type {Answer} */
  answer = {};
  /** @type {any} */
  error = null;
  /** @type {"unread" | "reading" | "read" | "recording"} */
  state = "unread";
  /** @type {Set<string>} The lists whose headings have not been seen yet. */
  unseen = new Set();
  attempt = newId();
  abort = new AbortController();
  timer = 0;

  /**
   * @param {Target} target
   * @param {Settings} settings
   * @param {() => string} language
   * @param {() => void} onChange
   */
  constructor(target, settings, language, onChange) {
    this.target = target;
    this.settings = settings;
    this.language = language;
    this.onChange = onChange;
    addEventListener("online", () => this.error && this.state === "unread" && this.changed());
  }

  get hasLists() {
    return Boolean(this.settings.teams && this.settings.problems);
  }

  get canRecord() {
    return this.state === "read" && !this.answer.code;
  }

  /** @param {string} path Such as "rules.hand". */
  get(path) {
    const [key, inner] = path.split(".");
    const value = this.settings[key] ?? this.answer.suggested?.[key];
    return inner ? value?.[inner] : value;
  }

  /**
   * @param {string} path
   * @param {unknown} value Undefined takes it out of the file.
   */
  set(path, value) {
    const [key, inner] = path.split(".");
    this.settings[key] = inner ? { ...this.get(key), [inner]: value } : value;
    this.changed();
  }

  /**
   * Its name on the server is made from its key, so that no two files clash.
   * @param {string} path
   * @param {File | null} file
   */
  setFile(path, file) {
    const ending = file?.name.match(/\.\w{1,5}$/)?.[0].toLowerCase() ?? "";
    if (file) this.files.set(path, file);
    else this.files.delete(path);
    if (path in COLUMN_SECTIONS) {
      delete this.settings[COLUMN_SECTIONS[/** @type {"teams"} */ (path)]];
      this.unseen.add(path);
    }
    if (path === "teams") this.settings.numbering = null;
    this.set(path, file ? path.replace(".", "-") + ending : undefined);
  }

  /**
   * It is remembered for the next export of the same form.
   * @param {string} section
   * @param {string} column
   * @param {string | string[]} headings
   */
  chooseColumn(section, column, headings) {
    remember(`setup:${section}`, { ...recall(`setup:${section}`), [column]: headings });
    this.set(`${section}.${column}`, headings);
  }

  recallColumns() {
    for (const [list, section] of Object.entries(COLUMN_SECTIONS)) {
      const { headings } = this.answer.lists?.[list] ?? {};
      if (!headings || !this.unseen.delete(list)) continue;
      for (const [column, chosen] of Object.entries(recall(`setup:${section}`) ?? {})) {
        const named = [chosen].flat().filter(Boolean);
        const isThere = named.length > 0 && named.every((each) => headings.includes(each));
        if (isThere) this.set(`${section}.${column}`, chosen);
      }
    }
  }

  changed() {
    this.abort.abort();
    clearTimeout(this.timer);
    this.state = this.hasLists ? "reading" : "unread";
    this.error = null;
    if (this.hasLists) this.timer = setTimeout(() => this.preview(), TYPING_PAUSE_MS);
    this.onChange();
  }

  preview() {
    return this.send({ preview: "true", ...this.target.query });
  }

  /** Returns whether the server now holds it. A repeat after a lost reply records nothing twice. */
  async record() {
    const { effect } = this.answer;
    this.state = "recording";
    const isAnswered = await this.send({ ...this.target.query, ...(effect && { effect }) });
    if (this.answer.code === "preview_outdated") {
      const error = new ApiError(409, this.answer.code, "");
      await this.preview();
      this.error = error;
      this.onChange();
      return false;
    }
    return isAnswered && !this.answer.code;
  }

  /** @param {Record<string, string>} query */
  async send(query) {
    this.abort.abort();
    this.abort = new AbortController();
    const { signal } = this.abort;
    const { url, method, key } = this.target;
    const body = new FormData();
    body.append("settings", JSON.stringify(this.settings));
    for (const [path, file] of this.files) body.append("files", file, this.get(path));
    const address = `${url}?${new URLSearchParams({ ...query, lang: this.language() })}`;
    let isAnswered = false;
    const onAnswer = (/** @type {Answer} */ answer) => {
      if (signal.aborted) return;
      isAnswered = !answer.doing;
      // A failure that says nothing of the lists must not take them off the page.
      this.answer = answer.lists ? answer : { ...this.answer, code: "", faults: [], ...answer };
      this.state = "read";
      this.recallColumns();
      this.onChange();
    };
    this.error = null;
    this.onChange();
    try {
      await upload(address, { method, key, body, signal, attempt: this.attempt }, onAnswer);
      if (!isAnswered) throw new ApiError(0, "unreachable", "");
    } catch (error) {
      if (signal.aborted) return false;
      this.error = error;
      this.answer = { ...this.answer, doing: "" };
      this.state = this.state === "reading" ? "unread" : "read";
      this.onChange();
    }
    return isAnswered;
  }
}
