// What differs from team to team, over PDFs that were typeset once for all of them: a heading over
// a backdrop, or a team's name and code over each slip's face.

#import "common.typ": *
#show: printout.with(data.label, margin: 0mm)

#let edge = 3.5mm
#let qr-side = 14mm
#let divider-note = data.at("divider_note", default: "")

#let team-on-slip(number, name, width) = {
  at(23mm, edge + 3.2mm, text(size: if number < 10000 { 24pt } else { 17pt }, str(number)))
  at(edge, 14.3mm, box(width: width - qr-side - 3 * edge, height: 4.5mm, clip: true, {
    box(width: 100mm, inset: (top: 1.2mm), text(size: 8pt, name))
  }))
}

// The black band shows from above, where the slips stand in a box.
#let divider(number, name, width, height) = context {
  at(0mm, 0mm, rect(width: width, height: height, stroke: cut))
  at(0mm, 0mm, rect(width: width, height: 4mm, fill: black))
  let line(string, size, ..style) = fitted(string, width - 2 * edge, size * 1.2, size, ..style)
  at(edge, 7mm, {
    line(words.common.team + " " + str(number), 30pt, weight: "bold")
    line(name, 14pt)
    line(words.slips.divider, 9pt, fill: grey)
    line(divider-note, 9pt, weight: "bold")
  })
}

#let slip(x, y, width, height, number, name, problem, code, checker) = {
  let (width, height) = (width * 1mm, height * 1mm)
  at(x * 1mm, y * 1mm, box(width: width, height: height, {
    if problem == none { divider(number, name, width, height) } else {
      at(0mm, 0mm, image("faces.pdf", page: problem))
      team-on-slip(number, name, width)
      place(bottom + right, dx: -edge, dy: -edge, text(size: 8pt, checker))
      let is-narrow = width < 70mm
      let (dx, dy) = if is-narrow { (-edge, 2 * edge + qr-side) } else { (-2 * edge - qr-side, edge) }
      place(top + right, dx: dx, dy: dy, text(size: 11pt, weight: "bold", code))
    }
  }))
}

#for each in data.pages {
  page(if "backdrop" in each {
    at(0mm, 0mm, image(each.backdrop, page: each.page))
    for y in each.ys { at(10mm, y * 1mm, team-heading(each.team)) }
  } else {
    at(7.5mm, 8mm, block(width: 195mm, height: 281mm, {
      for one in each.slips { slip(..one) }
      at(0mm, 0mm, image(bytes(each.codes), format: "svg", width: 195mm))
      let (label, number) = each.footer
      place(bottom + left, dy: -0.8mm, small[*#label* #h(3mm) #data.at("note", default: "")])
      place(bottom + right, dy: -0.8mm, small(number))
    }))
  })
}
