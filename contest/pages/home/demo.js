// What a demo adds to the home page: links with keys, and how to work a desk.

import { Api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { deskName, hasWords, useRooms, words } from "../shared/words.js";

const t = words("home");

/** The team that the simulation leaves to visitors, and a problem that it can have checked. */
export async function findTour({ id, keys }) {
  const api = new Api(id, keys.chief);
  const { teams, problems, rooms } = await api.get("/setup");
  useRooms(rooms);
  const team = teams[teams.length - 1];
  const { hand, solved } = await api.get(`/teams/${team.number}`);
  const problem = problems[(hand.find((number) => !solved.includes(number)) ?? 1) - 1];
  const room = rooms.find((each) => each.room === team.room);
  const checker = room ? room.checkers[problem.number - 1] : problem.checker;
  const desks = { checker, swapper: team.swapper, drawer: team.drawer };
  return { team: team.number, name: team.name, problem: problem.number, desks };
}

export function pageOfKey(id, key) {
  return `/c/${id}/${key.match(/^(chief|lead)\b/)?.[1] ?? "desk"}#${key}`;
}

export function demoSentences() {
  const game = hasWords("game.title") && words("game")("title");
  return ["aboutGame", "aboutTeams", "aboutTime"].map((name) => t(name, { game })).join(" ");
}

export function tourCard({ id, keys }, tour, isOver) {
  const link = (desk, selector) =>
    h(selector, { href: pageOfKey(id, keys[desk]), target: "_blank" }, deskName(desk));
  const step = ([role, desk]) =>
    desk && h("li", { class: role }, link(desk, "a.button"), h("p", t(role, tour)));
  const desks = Object.keys(keys).filter((desk) => desk !== "chief");
  return h(
    "section.card.tour",
    h("h3", t("work")),
    h("p", t("workHelp", tour)),
    isOver && h("p.note.wait", t("over")),
    h("ol", Object.entries(tour.desks).map(step)),
    h(
      "details",
      h("summary", t("allDesks")),
      h(
        "p.links",
        desks.map((desk) => link(desk, "a")),
      ),
    ),
  );
}
