// What a game adds to the console. Its `static/chief.js` exports any of these names.

import { words } from "../shared/words.js";
import { whole } from "./rulings/fields.js";

const t = words("chief.problems");

export const NO_GAME = {
  /** Its entries by type, each with its `fields()`, `initial` values and a `picture(form)`. */
  moves: {},
  /** The paper tallies of its own desks, by role, as in tabs/tally.js. */
  tallies: {},
  /** Draws a team's boards from its explanation. */
  boards: () => null,
  /** Says what only the game knows of a team as it is now. */
  teamFacts: () => null,
  /** The cards that show the game as it is now, and at a moment that is given as a query. */
  liveCard: () => null,
  pastCard: () => null,
  /** An entry's values, as the catalogue's sentences take them. */
  worded: (entry) => entry,
  /** More fields that filter a team's timeline. */
  timelineFilters: () => [],
  /** Draws the panel in which the collected boards are compared with the log. */
  paperCheck: () => null,
  /** The button that opens one part of a team's board there, and the words for a count of parts. */
  partButton: () => null,
  partsText: () => null,
  /** The buttons of a review item that only the game can settle. */
  reviewActions: () => null,
  /** Draws what solving a problem earns, and gives the fields that correct it. */
  reward: ({ points = 1 }) => t("points", { points }),
  rewardFields: () => [whole("points", { label: t("pointsField") })],
  /** Says what an accepted move gave the team. */
  outcomeText: () => null,
};
