// What differs from team to team, over PDFs that were typeset once for all of them: a heading over
// a backdrop, or a team's name and code over each slip's face.

#import "common.typ": *
#show: printout.with(data.label, margin: 0mm)

#let edge = 3.5mm
#let qr-side = 14mm
#let divider-note = data.at("divider_note", default: "")

// The black band shows from above, where the slips stand in a box.
#let divider(number, name, width, height) = context {
  at(0mm, 0mm, rect(width: width, height: height, stroke: cut))
  at(0mm, 0mm, rect(width: width, height: 4mm, fill: black))
  let line(string, size, ..style) = fitted(string, width - 2 * edge, size * 1.2, size, ..style)
  at(edge, 5.5mm, {
    line(words.common.team + " " + str(number), 22pt, weight: "bold")
    line(name, 12pt)
    line(words.slips.divider + " " + divider-note, 9pt)
  })
}

#let slip(x, y, width, height, number, name, problem, code, checker) = {
  let (width, height) = (width * 1mm, height * 1mm)
  at(x * 1mm, y * 1mm, box(width: width, height: height, {
    if problem == none { divider(number, name, width, height) } else {
      at(0mm, 0mm, image("faces.pdf", page: problem))
      at(edge, 15.8mm, text(size: if number < 1000 { 20pt } else { 14pt }, str(number)))
      place(top + right, dx: -edge, dy: edge + qr-side + 1.6mm, text(size: 9pt, weight: "bold", code))
      place(bottom + right, dx: -edge, dy: -2.5mm, text(size: 8pt, checker))
      // A slip with no statement is too narrow for the name and the checker on one line.
      at(edge, height - if width < 70mm { 11mm } else { 5.6mm }, {
        box(width: 56mm, height: 4.5mm, clip: true, {
          box(width: 100mm, inset: (top: 1.2mm), text(size: 8pt, name))
        })
      })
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
