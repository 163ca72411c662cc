// Pieces and sheets.

#import "common.typ": *

// A line under 6 and 9 tells them apart however the piece is turned.
#let digit(mark, cell) = box(width: cell, height: cell, {
  let size = if mark == "*" { cell * 0.95 } else { cell * 0.66 }
  place(center + horizon, text(size: size, weight: "bold", if mark == "*" { "★" } else { mark }))
  if mark in ("6", "9") {
    place(top + center, dy: cell * 0.79, rect(width: cell * 0.4, height: cell * 0.06, fill: black))
  }
})

// `label` goes small into the corner of the first square.
#let piece(written, cell, label: none) = {
  let rows = written.split("|").map(str.clusters)
  let has(x, y) = x >= 0 and y >= 0 and rows.at(y, default: ()).at(x, default: ".") != "."
  let side(x, y) = if has(x, y) { 0.25pt } else { (thickness: 0.4pt + cell / 28, cap: "square") }
  box(width: rows.first().len() * cell, height: rows.len() * cell, {
    for (y, row) in rows.enumerate() {
      for (x, mark) in row.enumerate().filter(((_, mark)) => mark != ".") {
        let stroke = (
          top: side(x, y - 1), bottom: side(x, y + 1), left: side(x - 1, y), right: side(x + 1, y),
        )
        at(x * cell, y * cell, box(stroke: stroke, digit(mark, cell)))
      }
    }
    if label != none {
      let x = rows.first().position(mark => mark != ".")
      at(x * cell + 0.8mm, 0.8mm, text(size: 6pt, label + "."))
    }
  })
}

// `marks` are a grid's 81 characters; the cells at the `shaded` positions are tinted.
#let sheet(cell, marks: "", shaded: ()) = box(width: 9 * cell, height: 9 * cell, {
  let put(n, body) = at(calc.rem(n, 9) * cell, calc.quo(n, 9) * cell, body)
  for n in shaded { put(n, rect(width: cell, height: cell, fill: tint)) }
  for n in range(10) {
    let thickness = if calc.rem(n, 3) == 0 { 0.3pt + cell / 16 } else { 0.35pt }
    let stroke = (thickness: thickness, cap: "square")
    at(0mm, n * cell, line(length: 9 * cell, stroke: stroke))
    at(n * cell, 0mm, line(length: 9 * cell, angle: 90deg, stroke: stroke))
  }
  for (n, mark) in marks.clusters().enumerate().filter(((_, mark)) => mark != ".") {
    put(n, box(width: cell, height: cell, align(center + horizon, text(size: cell * 0.7, mark))))
  }
})

// What a sheet's cells and lines are worth, with `labels` for the four rows.
#let points-table(scoring, labels) = table(
  columns: (1fr, auto), align: (left, right), inset: (x: 0mm, y: 1.6mm), column-gutter: 0mm,
  stroke: (_, y) => if y > 0 { (top: hairline) },
  labels.cells, strong[p × p],
  labels.unit, strong(str(scoring.unit)),
  labels.diagonal, strong(str(scoring.diagonal)),
  labels.all_three, strong(str(scoring.all_three)),
)
