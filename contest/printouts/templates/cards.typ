// The backdrop of a team card.

#import "game.typ": *
#show: printout.with(words.cards.title)

#let (width, height) = (190mm / data.columns, 245mm / data.rows)
#let cell = calc.min(height / 5.2, width / 7.4)
#let stamp = calc.min(height - 12mm, width - 4 * cell - 4.5mm)

#let field(problem) = box(width: width, height: height, stroke: hairline, {
  at(1.8mm, 1.8mm, text(size: 14pt, weight: "bold", str(problem.number)))
  at(1.8mm, height - 3.2mm, text(size: 6pt, fill: grey, problem.checker))
  at(1.8mm, height - 4.6mm - stamp, circle(width: stamp, stroke: (..cut, dash: "dotted")))
  at(width - 4 * cell - 1.5mm, 0mm, box(
    width: 4 * cell, height: height, align(center + horizon, piece(problem.piece, cell)),
  ))
})

#for part in data.parts {
  page({
    at(0mm, 21mm, grid(columns: data.columns, ..part.map(field)))
    place(bottom + left, text(size: 9pt)[#words.cards.note \ #words.cards.legend])
  })
}
