#import "game.typ": *
#import "proof.typ": proof-footer
#show: printout.with(words.take_home.title, margin: (x: 10mm, top: 10mm, bottom: 16mm))

#let title(body) = block(
  width: 100%, above: 6mm, below: 3mm, inset: (bottom: 1.8mm), stroke: (bottom: 0.8pt), sticky: true,
  text(size: 12pt, weight: "bold", body),
)

#let scored(each) = block(breakable: false, width: 45mm, text(size: 8pt, {
  block(below: 2mm, text(size: 10pt, weight: "bold")[#each.title #h(1fr) #each.score])
  block(below: 2mm, sheet(5mm, marks: each.grid, shaded: each.shaded))
  for (label, product, points) in each.parts [
    #label #text(fill: grey, product) #h(1fr) #points \
  ]
}))

#let event(line) = block(spacing: 1.25mm, grid(
  columns: (7.5mm, 1fr, auto), column-gutter: 1.2mm,
  align(right, text(fill: grey, line.clock)),
  [#wrapped(line.text) #text(size: 5.5pt, fill: grey, "#" + str(line.seq))],
  strong(line.points),
))

#for each in data.pages {
  page(footer: proof-footer[#words.common.team #each.team.number], {
    team-heading(each.team, words.take_home.title)
    if each.members != "" { block(above: 3mm, wrapped(each.members)) }
    block(above: 4mm, width: 100%, fill: tint, inset: 3.5mm, radius: 2mm, grid(
      columns: (auto, 1fr), column-gutter: 7mm, align: horizon,
      text(size: 22pt, weight: "bold", each.score),
      {
        text(size: 13pt, weight: "bold", wrapped(each.place))
        for (label, numbers) in each.lists [\ #text(size: 9pt)[#label: #numbers]]
      },
    ))
    title(words.take_home.sheets)
    if each.sheets == () { words.take_home.no_sheets }
    grid(columns: (45mm,) * 4, column-gutter: 1fr, row-gutter: 5mm, ..each.sheets.map(scored))
    if each.adjustment != "" [#words.take_home.adjustment: *#each.adjustment*]
    title(words.take_home.timeline)
    set text(size: 7.5pt)
    set par(leading: 0.4em)
    columns(2, gutter: 6mm, each.timeline.map(event).join())
  })
}
