// A seeded volunteer who works every desk, by the screen alone, and writes on paper what it says.

import { Phone, passTime, settle } from "./phones.js";

const NETWORKS = ["up", "up", "up", "down", "silent", "deaf", "hung"];
const WAYS = ["scanner", "code", "numbers"];
const PATIENCE_S = 40;

export class Volunteer {
  /** `teams` come to the desks at random. `lastCall` says that the gong has gone. */
  constructor({ seed, cards, codes, teams }) {
    Object.assign(this, { cards, codes, teams, paper: [], story: [] });
    this.state = seed * 2654435761 + 1;
    this.phones = ["a", "b", "c"].map((name) => new Phone(name));
    this.inPractice = false;
    this.lastCall = false;
  }

  /** Mulberry32. */
  random() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let n = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state);
    n = (n + Math.imul(n ^ (n >>> 7), 61 | n)) ^ n;
    return ((n ^ (n >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(p) {
    return this.random() < p;
  }

  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  async begin() {
    await Promise.all(this.phones.map((phone, at) => phone.open(this.cards[at])));
  }

  async step() {
    const phone = this.pick(this.phones);
    if (this.chance(0.3)) await this.changeNetwork(phone);
    if (this.chance(0.12)) await this.open(phone, this.pick([phone.card, ...this.cards]));
    if (this.chance(0.08)) await passTime(this.pick([2000, 9000]));
    await this.catchUp(phone);
    const isOwn = (line) => line.phone === phone.name && this.teams.includes(line.team);
    const earlier = this.paper.filter((line) => isOwn(line) && isAt(line, phone));
    if (earlier.length && this.chance(0.15)) await this.amend(phone, this.pick(earlier));
    else await this.serve(phone);
  }

  async changeNetwork(phone, network = this.pick(NETWORKS)) {
    await phone.setNetwork(network);
    this.story.push(`${phone.name}: the network is ${network}`);
  }

  /** Nobody works at a screen that still shows the practice, or play after the gong. */
  async catchUp(phone) {
    const says = (text) => find(phone, ".top").textContent.includes(text);
    const isRight = () =>
      says("Practice") === this.inPractice && says("Last call") === this.lastCall;
    if (isRight()) return;
    const { network } = phone;
    await phone.setNetwork("up");
    await this.until(isRight, "the screen to show the stage of the day");
    await phone.setNetwork(network);
  }

  /** A card that this phone has never seen needs the network. Two phones may then share it. */
  async open(phone, card) {
    this.story.push(`${phone.name}: opens ${card.desk}`);
    await phone.open(card);
    if (find(phone, ".desk")) return;
    await phone.setNetwork("up");
    await this.until(() => find(phone, ".desk"), "the desk to open");
  }

  /** What a team would bring to this desk, by the paper. Now and then it is against the rules. */
  visit(role) {
    const team = this.pick(this.teams);
    const lines = this.paper.filter((line) => line.stands && line.team === team);
    const of = (type) => lines.filter((line) => line.type === type);
    const has = (type, problem) => of(type).some((line) => line.problem === problem);
    const stamped = of("check_answer").flatMap((line) => (line.yes ? [line.problem] : []));
    const had = [1, 2, 3, 4, 5, ...of("swap_problem").flatMap((line) => line.given ?? [])];
    const hand = had.filter((problem) => !has("swap_problem", problem));
    const among = (likely) => this.pick(likely.length && this.chance(0.9) ? likely : had);
    if (role === "checker") {
      const problem = among(hand.filter((n) => !stamped.includes(n)));
      return { type: "check_answer", team, problem, yes: this.chance(0.75) };
    }
    if (role === "swapper") {
      const problem = among(hand);
      return { type: "swap_problem", team, problem, yes: stamped.includes(problem) };
    }
    if (this.chance(0.2)) return { type: "issue_sheet", team };
    const problem = among(stamped.filter((n) => !has("draw_piece", n)));
    // Piece n fits row n of any sheet. Row 1 is often taken.
    const row = problem <= 9 && this.chance(0.85) ? problem : 1;
    return { type: "draw_piece", team, problem, sheet: this.pick([1, 2]), row };
  }

  async serve(phone) {
    const visit = this.visit(phone.card.role);
    if (visit.type === "draw_piece" && visit.problem > 9) return;
    const isMistyped = this.chance(0.25);
    const typed = isMistyped ? { ...visit, team: this.otherTeam(visit) } : visit;
    this.story.push(`${phone.name}: enters ${JSON.stringify(typed)}`);
    if (visit.type === "check_answer" && this.chance(0.2)) {
      await this.fillIn(phone, this.visit("checker"));
      if (find(phone, ".facts button")) await tap(phone, ".facts button");
    }
    await this.fillIn(phone, typed);
    if (!(await this.confirm(phone, typed))) return;
    const line = this.lineOf(phone, typed);
    // A checker in a hurry stamps the card and turns to the next team.
    if (visit.type === "check_answer" && !isMistyped && this.chance(0.2)) {
      if (!find(phone, ".notice.refused")) return this.paper.push(line);
    }
    if (this.chance(0.08)) await this.open(phone, phone.card);
    if (!(await this.verdict(phone))) return;
    line.given = Number(find(phone, ".hand-over strong")?.textContent) || null;
    this.paper.push(line);
    if (!isMistyped) return;
    if (visit.problem && this.chance(0.5)) await this.amend(phone, line, visit.team);
    else await this.undo(phone, line);
  }

  lineOf({ name, card }, entry) {
    return { ...entry, phone: name, desk: card.desk, last: this.lastCall, stands: true, was: [] };
  }

  /** Enters it with no mistake. Returns its line, if the desk said to go ahead. */
  async enter(phone, entry, vouches) {
    this.story.push(`${phone.name}: enters ${JSON.stringify(entry)}`);
    await this.fillIn(phone, entry, "scanner");
    if (!(await this.confirm(phone, entry)) || !(await this.verdict(phone, vouches))) return null;
    const line = this.lineOf(phone, entry);
    this.paper.push(line);
    return line;
  }

  otherTeam({ team }) {
    return this.pick(this.teams.filter((other) => other !== team));
  }

  /** By a scanner, by typing the slip's code, or number by number. */
  async fillIn(phone, { team, problem }, way = problem ? this.pick(WAYS) : "numbers") {
    const isDrawer = phone.card.role === "drawer";
    if (isDrawer && way !== "scanner") await tap(phone, ".clear");
    if (way === "scanner") return press(phone, [...this.codes[team][problem], "Enter"]);
    if (!find(phone, ".keypad")) await tap(phone, "#team");
    const keys = way === "code" ? this.codes[team][problem] : `${team}>${problem ?? ""}>`;
    for (const key of keys) {
      if (!find(phone, ".keypad")) {
        if (!problem || key === ">") return;
        await tap(phone, "#problem");
      }
      await tap(phone, ".keypad button", key === ">" ? "OK" : key);
    }
  }

  /** Returns whether the screen let the entry be made. */
  async confirm(phone, { type, yes, sheet, row }) {
    if (type === "issue_sheet") return tap(phone, ".issue");
    if (type !== "draw_piece") return tap(phone, `.verdicts ${yes ? ".yes" : ".no"}`);
    if (row) {
      await tap(phone, `.tab[aria-label="Sheet ${sheet}"]`);
      await tap(phone, `[data-cell="${row},1"]`);
    }
    const isMade = await tap(phone, ".moves .yes");
    if (!isMade) await press(phone, ["Escape"]);
    return isMade;
  }

  /** Reads the notice. Returns whether the desk said to go ahead. */
  async verdict(phone, vouches = this.chance(0.8)) {
    await this.until(() => find(phone, ".work .notice:not(.sending)"), "a verdict");
    const notice = find(phone, ".work .notice");
    this.story.push(`${phone.name}: reads ${notice.textContent}`);
    await passTime(500);
    if (!notice.matches(".refused")) return true;
    if (!find(phone, ".work .notice.refused")) return false;
    if (/another number|Somebody else/.test(notice.textContent)) return true;
    if (find(phone, ".work .notice .vouch") && vouches) {
      await tap(phone, ".work .notice .vouch");
      return this.verdict(phone);
    }
    await tap(phone, ".work .notice .choices button:last-child");
    await passTime(500);
    return false;
  }

  async undo(phone, line) {
    if (!find(phone, ".work .notice .undo")) return;
    this.story.push(`${phone.name}: undoes it`);
    await tap(phone, ".work .notice .undo");
    if (!(await this.verdict(phone))) return;
    const said = find(phone, ".work .notice").textContent;
    if (line.given && !said.includes("Take back")) throw new Error("It must be taken back.");
    line.stands = false;
  }

  /** Changes the team and nothing else, so the rest of the line must stay as it is. */
  async amend(phone, line, team = this.otherTeam(line)) {
    await tap(phone, ".toggle");
    const rows = all(phone, ".entries li").filter(
      (row) => row.textContent.includes(wordsOf(line)) && row.querySelector("button"),
    );
    const twins = this.paper.filter((other) => other.stands && wordsOf(other) === wordsOf(line));
    if (rows.length !== 1 || twins.length !== 1 || !line.problem) return tap(phone, ".toggle");
    this.story.push(`${phone.name}: amends ${wordsOf(line)} to team ${team}`);
    [...rows[0].querySelectorAll("button")].pop().click();
    await settle();
    await tap(phone, "#team");
    await press(phone, [String(team), "Enter"]);
    if (!(await this.confirm(phone, { ...line, row: null }))) return;
    if (!(await this.verdict(phone))) return;
    const before = { ...line, was: [] };
    Object.assign(line, { team, was: [...line.was, before] });
    if (!find(phone, ".work .notice .undo") || !this.chance(0.25)) return;
    this.story.push(`${phone.name}: takes the amendment back`);
    await tap(phone, ".work .notice .undo");
    if (!(await this.verdict(phone))) return;
    Object.assign(line, { team: before.team, was: [...line.was, { ...line, was: [] }] });
  }

  /** With the network back, reads whatever each phone's strips lead to. */
  async finish(hasChiefUndone) {
    for (const phone of this.phones) await phone.setNetwork("up");
    const { isSent } = this;
    await this.until(() => this.phones.every(isSent), "every phone to send all");
    await passTime(5000);
    const troubles = [];
    for (const phone of this.phones) {
      const links = all(phone, ".strips a").map((link) => link.hash);
      const linked = this.cards.filter((card) => links.some((hash) => card.link.endsWith(hash)));
      // What somebody else has undone shows once its card is open, and the console has it too.
      const isUsed = (card) =>
        this.paper.some((line) => line.phone === phone.name && line.desk === card.desk);
      const others = hasChiefUndone ? this.cards.filter(isUsed) : [];
      for (const card of new Set([phone.card, ...linked, ...others])) {
        if (card !== phone.card) await phone.open(card);
        await this.until(() => isSent(phone), "the card to connect");
        if (find(phone, ".strips .danger:not(a)")) await tap(phone, ".strips .danger:not(a)");
        const found = all(phone, ".notice.refused .words p").map((each) => each.textContent);
        troubles.push(...found.map((text) => ({ desk: card.desk, text })));
      }
    }
    return troubles;
  }

  isSent(phone) {
    return find(phone, ".link")?.textContent === "All sent";
  }

  async until(condition, what) {
    for (let waited = 0; !condition(); waited += 1) {
      const screens = () => this.phones.map((phone) => find(phone, "body").textContent).join("\n");
      if (waited > PATIENCE_S) throw new Error(`Still waiting for ${what}:\n${screens()}`);
      await passTime(1000);
    }
  }
}

function isAt(line, phone) {
  return line.stands && line.desk === phone.card.desk;
}

function wordsOf({ type, team, problem, yes, sheet }) {
  const what = {
    check_answer: `problem ${problem} ${yes ? "correct" : "wrong"}`,
    swap_problem: `problem ${problem} ${yes ? "solved" : "given up"}`,
    draw_piece: `piece ${problem} on sheet ${sheet}`,
    issue_sheet: "new sheet",
  };
  return `Team ${team} · ${what[type]}`;
}

function find(phone, selector) {
  return phone.page.document.querySelector(selector);
}

function all(phone, selector) {
  return [...phone.page.document.querySelectorAll(selector)];
}

let taps = 0;

/** Returns whether it could be tapped. Each tap lands elsewhere, so that none is a double tap. */
async function tap(phone, selector, text) {
  const target = all(phone, selector).find((each) => !text || each.textContent === text);
  if (!target)
    throw new Error(`No ${selector} ${text ?? ""} in: ${find(phone, "body").textContent}`);
  if (target.disabled) return false;
  taps += 1;
  const place = { bubbles: true, clientX: taps * 40 };
  target.dispatchEvent(new phone.page.MouseEvent("click", place));
  await settle();
  return true;
}

async function press(phone, keys) {
  for (const key of keys) {
    const event = new phone.page.KeyboardEvent("keydown", { key, bubbles: true });
    find(phone, "body").dispatchEvent(event);
    await Promise.resolve();
  }
  await settle();
}
