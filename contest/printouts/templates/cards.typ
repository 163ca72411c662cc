// The backdrop of a team card.

#import "game.typ": *
#show: printout.with(words.cards.title)

#let (width, height) = (190mm / data.columns, 245mm / data.rows)
#let prize-width = calc.min(height * 0.8, width * 0.56)
#let stamp = calc.min(height - 12mm, width - prize-width - 4mm)

#let field(problem) = box(width: width, height: height, stroke: hairline, {
  at(1.8mm, 1.8mm, text(size: 14pt, weight: "bold", str(problem.number)))
  at(1.8mm, height - 3.2mm, text(size: 6pt, fill: grey, problem.checker))
  at(1.8mm, height - 4.6mm - stamp, circle(width: stamp, stroke: (..cut, dash: "dotted")))
  at(width - prize-width - 1mm, 0mm, prize(problem, prize-width, height))
})

#for part in data.pages {
  page({
    kind-heading(words.cards.title)
    at(0mm, 21mm, grid(columns: data.columns, ..part.map(field)))
    place(bottom + left, text(size: 9pt)[#words.cards.note \ #card-legend])
  })
}
