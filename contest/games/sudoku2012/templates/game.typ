// What the sudoku draws on the common pages. contest/printouts/templates/game.typ says where.

#import "board.typ": *

#let prize(problem, width, height) = box(width: width, height: height, {
  let cell = calc.min(width, height - 4.5mm) / 4.1
  place(center + horizon, dy: -1.8mm, piece(problem.piece, cell))
  place(bottom + right, dy: -1mm, {
    box(baseline: -0.6mm, text(size: 6pt, fill: grey, words.cards.drawn + " ")) + tick-box(3mm)
  })
})

#let card-legend = words.cards.legend

#let scoring-rules(scoring) = grid(
  columns: (1fr, auto), column-gutter: 8mm,
  { v(-1.4mm); points-table(scoring.points, words.rules); scoring.example },
  sheet(5.2mm, marks: scoring.grid, shaded: range(12) + range(18, 21)),
)

#let scored(each, cell) = block(breakable: false, width: 9 * cell, text(size: cell * 0.4 + 2pt, {
  block(below: 2mm, text(size: 11pt, weight: "bold")[#each.title #h(1fr) #each.score])
  block(below: 2.5mm, sheet(cell, marks: each.grid, shaded: each.shaded))
  for (label, product, points) in each.parts [
    #label #h(1mm) #text(fill: grey, product) #h(1fr) #points \
  ]
}))

#let team-board(board) = {
  section-heading(words.take_home.sheets)
  let count = board.sheets.len()
  let (across, cell) = if count <= 2 { (2, 9mm) } else if count == 3 { (3, 6.5mm) } else { (4, 5mm) }
  if count == 0 { par(words.take_home.no_sheets) }
  let sheets = board.sheets.map(each => scored(each, cell))
  grid(columns: (9 * cell,) * across, column-gutter: 1fr, row-gutter: 6mm, ..sheets)
  if board.undrawn != "" { par[#words.take_home.undrawn: #board.undrawn] }
}

#let diploma-corners = for (corner, written, x, y) in (
  (top + left, "123|4..", 16mm, 16mm), (top + right, "567|..8", -16mm, 16mm),
  (bottom + left, "9..|*12", 16mm, -23mm), (bottom + right, "..3|456", -16mm, -23mm),
) { place(corner, dx: x, dy: y, piece(written, 7mm)) }
