// A one-minute guided round during practice: an entry is made on the real screen, and undone.

import { h } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";
import { words } from "../shared/words.js";
import { guidedTeam } from "./model/guided-team.js";
import { counts, entryOf } from "./model/items.js";

const t = words("desk");

const STEPS = 5;

export class Guide {
  constructor(desk) {
    this.desk = desk;
    this.name = `guided:${desk.station.view.origin}:${desk.station.setup.role}`;
    this.isDone = recall(this.name) === true;
    this.firstOrder = 0;
  }

  restart() {
    this.isDone = false;
    this.firstOrder = this.desk.journal.nextOrder;
    this.desk.clear();
    this.desk.panelOpen = false;
  }

  /** The step that the screen is at, as its number and the name of its words. */
  get step() {
    const { items, current, registration, problem, elsewhere, station, form } = this.desk;
    const made = items.filter(({ order, practice }) => practice && order >= this.firstOrder);
    const isUndone = (item) =>
      item.state === "withdrawn" || (item.command.type === "undo" && counts(item));
    if (made.some(isUndone)) return [5, form.hasProblem ? "end" : "end_drawer"];
    if (made.some((item) => entryOf(item.command) && counts(item))) {
      return [4, current ? "undo" : "undoInList"];
    }
    if (current?.state === "refused") return [3, current.outcome.lifted_by ? "vouch" : "refusal"];
    if (!registration || (elsewhere && !problem)) return [1, "team"];
    if (form.hasProblem && (!problem || elsewhere)) return [2, `problem_${station.setup.role}`];
    return [3, `enter_${station.setup.role}`];
  }

  strip() {
    const { station, panelOpen, form } = this.desk;
    if (this.isDone || !station.inPractice || station.clock.isOver) return null;
    const [n, name] = station.clock.phase === "ready" ? [0, "wait"] : this.step;
    const skipped = form.hasProblem ? 0 : 1; // The second step is to choose the problem.
    const team = name === "team" && (guidedTeam(station.setup) ?? 1);
    const finish = () => {
      this.isDone = true;
      remember(this.name, true);
    };
    return h(
      "div.guide",
      n > 0 && h("b", `${Math.max(1, n - skipped)}/${STEPS - skipped}`),
      h("span", t(`guide_${panelOpen && n === 4 ? "undo" : name}`, { team })),
      h("button.small", { onclick: finish }, t(n === STEPS ? "dismiss" : "skip")),
    );
  }
}
