// Folded, a card stands on the desk: its name faces the teams, and its key the volunteer.

#import "common.typ": *
#show: printout.with(words.desks.title, margin: 0mm)

#let half(body) = block(width: 210mm, height: 148.5mm, inset: 15mm, body)

#for each in data.pages {
  page(context {
    at(0mm, 0mm, rotate(180deg, half(align(center, {
      fitted(data.title, 180mm, 14mm, 18pt, fill: grey)
      fitted(each.desk, 180mm, 46mm, 72pt, weight: "bold")
      fitted(each.serves, 180mm, 58mm, 36pt, side: top)
    }))))
    at(0mm, 148.5mm, line(length: 210mm, stroke: cut))
    place(top + center, dy: 150.5mm, small(words.desks.fold))
    at(0mm, 148.5mm, half({
      page-heading(each.desk, fitted(data.title, 100mm, 8mm, 11pt, side: bottom))
      v(3mm)
      grid(
        columns: (58mm, 1fr), column-gutter: 10mm,
        image(bytes(each.qr), format: "svg", width: 58mm),
        text(size: 12pt, {
          strong(words.desks.scan)
          enum(spacing: 3.5mm, ..each.steps.map(wrapped.with(longest: 45)))
        }),
      )
      place(bottom + left, {
        mono(fitted(each.link, 180mm, 8mm, 9pt))
        block(width: 180mm, above: 2mm, inset: 2.5mm, stroke: 0.7pt, radius: 1.5mm, each.secret)
      })
    }))
  })
}
