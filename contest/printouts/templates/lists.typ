#import "common.typ": *
#show: printout.with(data.kind, margin: 12mm)

#for each in data.pages {
  page({
    page-heading(each.title, data.kind)
    set text(size: 12pt)
    set table.cell(breakable: false)
    table(
      columns: data.columns.map(((_, share)) => share * 1fr),
      align: horizon, stroke: hairline, inset: (x: 2mm, y: 2.6mm),
      fill: (_, y) => if y == 0 { tint },
      table.header(..data.columns.map(((label, _)) => text(size: 10pt, weight: "bold", label))),
      ..each.rows.flatten().map(cell => wrapped(cell, longest: 14)),
    )
  })
}
