#import "common.typ": *
#show: printout.with(words.tallies.title, margin: 12mm)

#let lines = 25

#for each in data.pages {
  let labels = words.tallies.at(each.role) + (words.tallies.entered,)
  page({
    page-heading(each.desk, words.tallies.title)
    text(size: 9.5pt, {
      words.tallies.note + " " + words.tallies.at(each.role + "_note", default: "")
    })
    block(height: 1fr, table(
      columns: (8mm, ..(1fr,) * (labels.len() - 1), 16mm), rows: (14mm, ..(1fr,) * lines),
      align: center + horizon, stroke: hairline, inset: 1mm,
      fill: (_, y) => if y == 0 { tint },
      [], ..labels.map(label => text(size: 9pt, weight: "bold", label)),
      ..for n in range(lines) { (small(str(n + 1)), ..([],) * labels.len()) },
    ))
  })
}
