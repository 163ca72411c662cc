#import "common.typ": *
#show: printout.with(words.guide.title, margin: 14mm)

#page-heading(words.guide.title, none)
#text(size: 12pt, data.lead)

#for folder in data.folders {
  block(breakable: folder.files.len() > 20, above: 7mm, {
    if folder.heading != "" {
      section-heading[#wrapped(folder.heading) #h(1fr) #mono(small(folder.path))]
    }
    table(
      columns: (7mm, 48mm, 13mm, 1fr), align: (left, left, right, left), inset: (x: 1.5mm, y: 1.8mm),
      stroke: (_, y) => if y > 0 { (top: hairline) },
      table.header(..words.guide.columns.map(small)),
      ..for (name, pages, advice) in folder.files {
        (tick-box(3.2mm), strong(name), str(pages), text(size: 9.5pt, wrapped(advice)))
      },
    )
  })
}
