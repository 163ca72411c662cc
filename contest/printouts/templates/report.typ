#import "proof.typ": *
#show: printout.with(data.heading, margin: (x: 14mm, top: 14mm, bottom: 20mm))
#set page(footer: proof-footer(context counter(page).display("1 / 1", both: true))) if not is-part

#for each in finished-pages { page(background: each)[] }

#if data.at("is_first", default: false) [
  #page-heading(data.heading, none)
  #if data.proof.final { data.proof.note } else { strong(data.proof.note) }
  #if data.note != "" { par(small(data.note)) }
  #for source in data.proof.sources { block(spacing: 2mm, source-line(source)) }
]

#for (n, each) in data.at("tables", default: ()).enumerate() {
  // A category starts a page, so that it can be pinned up by itself, unless everything is short.
  if n > 0 and data.rows > 15 { pagebreak(weak: true) }
  heading(text(size: 14pt, wrapped(each.title)))
  set text(size: if each.columns.len() > 7 { 9pt } else { 10pt })
  set table.cell(breakable: false)
  let label(column) = {
    let lines = column.label.split(" ")
    let half = calc.quo(lines.len(), 2)
    let (first, second) = (lines.slice(0, half).join(" "), lines.slice(half).join(" "))
    text(size: 8pt, weight: "bold", if half == 0 { second } else [#first \ #second])
  }
  let cell(column, value) = {
    if column.strong { strong(value) } else if column.width == 0 { value } else {
      wrapped(value, longest: calc.max(9, calc.quo(column.width, 2)))
    }
  }
  table(
    columns: each.columns.map(column => if column.width == 0 { auto } else { column.width * 1fr }),
    align: (x, y) => {
      let side = if each.columns.at(x).width == 0 { right } else { left }
      side + if y == 0 { bottom } else { top }
    },
    inset: (x: 1.5mm, y: 1.6mm),
    stroke: (_, y) => if y > 0 { (top: if y == 1 { 0.8pt } else { 0.3pt + luma(170) }) },
    table.header(..each.columns.map(label)),
    ..for row in each.rows { each.columns.zip(row).map(pair => cell(..pair)) },
  )
}
