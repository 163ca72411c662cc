// What the contest's game adds to a desk's rules. With no game, it adds nothing.

const NO_GAME = {
  /** The type of the entry that uses a solved problem and spends a move of the team's turn. */
  move: null,
  /** For each of the game's types of entry, its rule. `rules.js` says what a rule is given. */
  entries: {},
  /** The game's fields in the view of a team that has done nothing yet. */
  atStart: (_setup) => ({}),
  /** A board that may be changed, from a team's view. */
  boardOf: (_view) => null,
  apply: (_board, _command, _details) => {},
  /** The number of the game's own paper that an accepted outcome hands to the team. */
  givenBy: (_outcome) => null,
  /** An entry's values, as the catalogue's sentences take them. */
  worded: (entry) => entry,
  /** Whether other entries rest on this one of the game's. */
  hasDependents: (_board, _entry, _given) => false,
};

export const game = { ...NO_GAME };

export function useGameRules(rules) {
  Object.assign(game, NO_GAME, rules);
}
