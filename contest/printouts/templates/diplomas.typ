#import "game.typ": *
#import "proof.typ": source-line, status-mark
#show: printout.with(words.diplomas.title, margin: 0mm)

#let pictures = data.pictures
#let frame = {
  at(10mm, 10mm, rect(width: 190mm, height: 270mm, stroke: 2.4pt))
  at(12mm, 12mm, rect(width: 186mm, height: 266mm, stroke: 0.5pt))
  diploma-corners
}

// The date is written in by hand unless it is given, and with no signatory anybody signs.
#let signing(design) = context {
  let lines = if design.signatories == () { (("", words.diplomas.signature),) } else {
    design.signatories
  }
  if design.date == "" { lines.insert(0, ("", words.diplomas.date)) }
  let width = calc.min(52mm, 140mm / lines.len() - 4mm)
  let line((name, role)) = box(width: width, inset: (top: 1.5mm), stroke: (top: 0.5pt), {
    if name != "" { fitted(name, width, 4.5mm, 10pt) }
    fitted(role, width, 7mm, 8.5pt, fill: grey, side: top)
  })
  grid(columns: lines.len(), column-gutter: 20mm / lines.len(), align: center, ..lines.map(line))
}

#let backdrop(design) = {
  let (background, logo) = (design + "-background", design + "-logo")
  if background in pictures {
    at(0mm, 0mm, image(background, width: 210mm, height: 297mm, fit: "cover"))
  }
  if logo in pictures {
    place(top + center, dy: 19mm, image(logo, width: 110mm, height: 24mm, fit: "contain"))
  }
}

// The parts hold no pictures, or each would carry its own copy of them.
#for (lettering, design) in finished-pages.zip(data.design_of_page) {
  page(backdrop(design) + at(0mm, 0mm, lettering))
}

#for each in data.at("pages", default: ()) {
  page(context {
    let row(y, height, string, size, ..style) = {
      at(25mm, y, align(center, fitted(string, 160mm, height, size, ..style)))
    }
    let (design, logo) = (each.lettering, each.design + "-logo")
    if not is-part { backdrop(each.design) }
    if each.design + "-background" not in pictures { frame }
    row(if logo in pictures { 45mm } else { 36mm }, 13mm, each.title, 20pt)
    place(top + center, dy: 63mm, text(
      font: "Libertinus Serif", size: if each.heading.len() < 9 { 68pt } else { 48pt },
      tracking: 4pt, upper(each.heading),
    ))
    row(90mm, 8mm, each.awarded, 14pt, fill: grey)
    row(101mm, 30mm, each.name, 38pt, weight: "bold", long-word: 45)
    row(133mm, 11mm, each.school, 14pt, side: top)
    row(146mm, 20mm, each.beneath, 16pt)
    place(top + center, dy: 171mm, line(length: 50mm, stroke: 0.8pt))
    row(177mm, 16mm, each.place, 34pt, weight: "bold")
    row(195mm, 11mm, each.category, 17pt)
    row(207mm, 8mm, each.details, 12pt)
    place(top + center, dy: 219mm, status-mark)
    row(226mm, 7mm, design.date, 12pt)
    place(top + center, dy: 249mm, signing(design))
    if each.qr != "" {
      at(160mm, 219mm, box(fill: white, inset: 2mm, image(bytes(each.qr), format: "svg", width: 22mm)))
    }
    at(10mm, 283mm, block(width: 190mm, {
      source-line(each.source) + h(1fr) + text(size: 7pt)[#words.common.team #each.team]
    }))
  })
}
