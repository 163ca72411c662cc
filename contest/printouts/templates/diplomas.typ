#import "game.typ": *
#import "proof.typ": source-line, status-mark
#show: printout.with(words.diplomas.title, margin: 0mm)

#let frame = {
  at(10mm, 10mm, rect(width: 190mm, height: 270mm, stroke: 2.4pt))
  at(12mm, 12mm, rect(width: 186mm, height: 266mm, stroke: 0.5pt))
  diploma-corners
}
#let signing(label) = box(width: 52mm, inset: (top: 2mm), stroke: (top: 0.5pt), small(label))

#for each in data.pages {
  page(context {
    let row(y, height, string, size, ..style) = {
      at(25mm, y, align(center, fitted(string, 160mm, height, size, ..style)))
    }
    frame
    row(36mm, 16mm, each.title, 20pt)
    place(top + center, dy: 62mm, text(
      font: "Libertinus Serif", size: if each.heading.len() < 9 { 68pt } else { 48pt },
      tracking: 4pt, upper(each.heading),
    ))
    row(90mm, 8mm, words.diplomas.awarded, 14pt, fill: grey)
    row(101mm, 30mm, each.name, 38pt, weight: "bold")
    row(133mm, 11mm, each.school, 14pt, side: top)
    row(146mm, 20mm, each.members, 16pt)
    place(top + center, dy: 171mm, line(length: 50mm, stroke: 0.8pt))
    row(179mm, 16mm, each.place, 34pt, weight: "bold")
    row(197mm, 11mm, each.category, 17pt)
    row(210mm, 8mm, each.details, 12pt)
    place(top + center, dy: 224mm, status-mark)
    place(top + center, dy: 249mm, {
      signing(words.diplomas.date) + h(14mm) + signing(words.diplomas.signature)
    })
    at(10mm, 283mm, block(width: 190mm, {
      source-line(each.source) + h(1fr) + text(size: 7pt)[#words.common.team #each.team]
    }))
  })
}
