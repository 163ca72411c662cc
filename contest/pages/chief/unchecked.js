// The papers that are not yet compared with the log, by room and drawer.

import { h } from "../shared/dom.js";
import { deskName, words } from "../shared/words.js";
import { Fetched } from "./fetched.js";
import { model } from "./model.js";
import { desksOf, roomNames } from "./rooms.js";
import { numbers } from "./rulings/fields.js";
import { rule, ruleButton } from "./rulings/simple.js";
import { note, teamsText, withTeam } from "./widgets.js";

const t = words("chief.closing");

const fetched = new Fetched(1500);

/** A group for each drawer with work left, or each room where there are no drawers. */
function grouped({ cards, sheets }) {
  const papers = new Map(cards.map((team) => [team, { team, card: true, sheets: [] }]));
  for (const { team, sheet } of sheets) {
    if (!papers.has(team)) papers.set(team, { team, card: false, sheets: [] });
    papers.get(team).sheets.push(sheet);
  }
  const groups = new Map([
    ...desksOf("drawer").map((desk) => [desk, { name: deskName(desk), teams: [] }]),
    ...roomNames().map((room) => [`/${room}`, { name: room || t("allTeams"), teams: [] }]),
  ]);
  for (const { number, drawer, room = "" } of model.setup.teams) {
    if (papers.has(number)) groups.get(drawer ?? `/${room}`)?.teams.push(papers.get(number));
  }
  return [...groups.values()].filter(({ teams }) => teams.length);
}

/** As `Fetched.at`. Each group has a `name` and `teams`, each with its `card` and `sheets`. */
export function uncheckedNow() {
  const { value, error } = fetched.at("/unchecked");
  return { value: value && grouped(value), error };
}

/** Such a team may have a full paper, whose moves a dead phone never sent. */
export function undrawnNote() {
  const { undrawn } = fetched.at("/unchecked").value ?? {};
  return (
    undrawn && note("wait", t("undrawn", { teams: teamsText(undrawn), count: undrawn.length }))
  );
}

export function countsText(teams) {
  const cards = teams.filter(({ card }) => card).length;
  const parts = teams.reduce((sum, { sheets }) => sum + sheets.length, 0);
  const counts = [cards > 0 && t("cards", { cards }), parts > 0 && model.game.partsText(parts)];
  return counts.filter(Boolean).join(", ");
}

export function uncheckedSummary(groups) {
  const line = ({ name, teams }) =>
    h("li", `${name}: ${countsText(teams)} (${teamsText(teams.map(({ team }) => team))})`);
  return h("ul", groups.map(line));
}

/** The stamps start as the log has them, so a card that agrees takes one Enter. */
export function checkCard(number) {
  withTeam(number, ({ team, name, solved }) => {
    const isAwarded = (problem) => model.setup.problems[problem - 1].awarded;
    const logged = solved.filter((problem) => !isAwarded(problem));
    const describe = ({ commands: [{ solved: stamped }] }) => {
      const isDiffering = (n) => !isAwarded(n) && stamped.includes(n) !== logged.includes(n);
      const problems = model.setup.problems.map((each) => each.number).filter(isDiffering);
      if (!problems.length) return note("good", t("cardAgrees"));
      return note("wait", t("cardDiffers", { problems: problems.join(", ") }));
    };
    const fields = [numbers("solved", { label: t("stamps"), optional: true, blank: [] })];
    const initial = { solved: logged.join(", ") };
    rule("check_card", { team }, { about: name, fields, initial, describe });
  });
}

/** `seq` is that of a card's or a sheet's comparison. */
export function discardButton(team, seq, onDone) {
  return ruleButton("discard_check", { team, seq }, { about: teamsText([team]), onDone });
}
