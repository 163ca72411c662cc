// Folded, a card stands on the desk: its name faces the teams, and its key the volunteer.

#import "common.typ": *
#show: printout.with(words.desks.title, margin: 0mm)

#let (scan, hints, ..) = data
#let half(body) = block(width: 210mm, height: 148.5mm, inset: (x: 15mm, y: 12mm), body)

// A long address needs smaller type.
#let instructions(steps) = context {
  let body = {
    strong(scan)
    enum(spacing: 0.8em, ..steps.map(wrapped.with(longest: 45)))
    text(size: 0.85em, hints.join(" "))
  }
  let size = 12pt
  while measure(text(size: size, body), width: 120mm).height > 80mm { size *= 0.9 }
  text(size: size, body)
}

#for each in data.pages {
  page(context {
    at(0mm, 0mm, rotate(180deg, half(align(center, {
      fitted(contest-title, 180mm, 14mm, 18pt, fill: grey)
      v(8mm)
      fitted(each.desk, 180mm, 28mm, 64pt, weight: "bold")
      v(10mm)
      fitted(each.serves, 180mm, 58mm, 36pt, side: top)
    }))))
    at(0mm, 148.5mm, line(length: 210mm, stroke: 0.3pt + luma(190)))
    place(top + center, dy: 150.5mm, small(words.desks.fold))
    at(0mm, 148.5mm, half({
      page-heading(each.desk, none)
      grid(
        columns: (52mm, 1fr), column-gutter: 8mm,
        { v(1mm); image(bytes(each.qr), format: "svg", width: 52mm) },
        instructions(each.steps),
      )
      place(bottom + left, {
        mono(fitted(each.link, 180mm, 8mm, 9pt))
        block(width: 180mm, above: 2mm, inset: 2.5mm, stroke: 0.7pt, radius: 1.5mm, each.secret)
      })
    }))
  })
}
