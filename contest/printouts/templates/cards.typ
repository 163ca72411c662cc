// The backdrop of a team card.

#import "game.typ": *
#show: printout.with(words.cards.title)

#let (width, height) = (190mm / data.columns, 236mm / data.rows)
#let prize-width = calc.min(height * 0.85, width * 0.56)
#let stamp = calc.min(height - 11.5mm, width - prize-width - 4mm)
#let most-boxes = 20

#let field(problem) = box(width: width, height: height, stroke: hairline, {
  at(1.8mm, 1.8mm, text(size: 14pt, weight: "bold", str(problem.number)))
  at(1.8mm, height - 3.2mm, text(size: 6pt, fill: grey, problem.checker))
  at(1.8mm, height - 4.6mm - stamp, if problem.voided == "" {
    circle(width: stamp, stroke: (..cut, dash: "dotted"))
  } else { box(width: stamp + 2mm, height: stamp, align(horizon, text(size: 7pt)[*#problem.voided*])) })
  at(width - prize-width - 1mm, 0mm, prize(problem, prize-width, height))
})

// More give-ups than that are no limit worth counting on paper.
#let give-ups = if data.give_ups in range(1, most-boxes + 1) {
  let side = calc.min(9mm, 110mm / data.give_ups)
  grid(
    columns: (auto, auto, 1fr), column-gutter: 3mm, align: horizon,
    strong(words.cards.give_ups),
    grid(columns: (side,) * data.give_ups, rows: 8mm, stroke: 0.7pt),
    small(words.cards.give_ups_note),
  )
}

#for (n, part) in data.pages.enumerate() {
  page({
    kind-heading(words.cards.title)
    at(0mm, 21mm, grid(columns: data.columns, ..part.map(field)))
    if n == 0 { at(0mm, 259.5mm, block(width: 190mm, give-ups)) }
    place(bottom + left, text(size: 9pt)[#words.cards.note \ #card-legend])
  })
}
