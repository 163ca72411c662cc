// Where a game may draw on the common pages. A game's own `templates/game.typ` replaces this file.

#import "common.typ": *

// What solving a problem earns, in its field of the team card.
#let prize(problem, width, height) = box(width: width, height: height, {
  place(center + horizon, text(size: 11pt, problem.worth))
})
#let card-legend = none
#let scoring-rules(scoring) = words.rules.points
#let team-board(board) = none
#let diploma-corners = none
