// What a game adds to the console. Its `static/chief.js` exports any of these names.

export const NO_GAME = {
  /** Its entries by type, each with its `fields()`, `initial` values and a `picture(form)`. */
  moves: {},
  /** Draws a team's boards from its explanation. */
  boards: () => null,
  /** Draws the panel in which the collected boards are compared with the log. */
  paperCheck: null,
  /** The buttons of a review item that only the game can settle. */
  reviewActions: () => null,
  /** Draws what solving a problem earns. */
  problemPicture: () => null,
  /** Says what an accepted move gave the team. */
  outcomeText: () => null,
  /** More fields that filter a team's timeline. */
  timelineFilters: () => [],
};
