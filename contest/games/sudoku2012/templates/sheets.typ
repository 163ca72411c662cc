// The backdrop of a team's sheets, two to a page.

#import "board.typ": *
#show: printout.with(words.sheets.title, margin: 0mm)

#let cell = data.cell * 1mm
#let diagonals = range(0, 81, step: 10) + range(8, 73, step: 8)
#let board = box({
  sheet(cell, shaded: diagonals)
  for n in range(9) {
    let label = box(width: cell, height: cell, align(center + horizon, small(str(n + 1))))
    at(n * cell, -0.8 * cell, label)
    at(-0.8 * cell, n * cell, label)
  }
})
#let legend = block(width: 56mm, text(size: 9pt, {
  points-table(data.scoring, words.sheets + (cells: "p " + words.sheets.cells))
  words.sheets.note
}))
#let nobody = (number: none, name: words.sheets.spare, detail: "", desks: "")

#let half(number) = block(width: 210mm, height: 148.5mm, inset: 10mm, {
  kind-heading(words.sheets.title)
  if number == none { team-heading(nobody) }
  at(16mm, 27mm, board)
  at(164mm, 27mm, badge(words.common.sheet, number, height: 22mm))
  place(bottom + right, dy: -2.5mm, align(left, legend))
})

#for numbers in data.pages {
  page({
    at(0mm, 0mm, half(numbers.at(0, default: none)))
    at(0mm, 148.5mm, line(length: 210mm, stroke: cut))
    at(0mm, 148.5mm, half(numbers.at(1, default: none)))
  })
}
