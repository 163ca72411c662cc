#import "common.typ": *
#show: printout.with(words.slips.title, margin: (x: 7.5mm, y: 8mm))

#let (width, height) = (195mm / data.columns, 276mm / data.rows)
#let has-text = data.columns < 3
#let qr-size = 14mm
#let edge = 3.5mm

// What is the same on every team's slip of a problem. It is laid out once.
#let face(problem) = block(width: width, height: height, stroke: cut, {
  at(edge, edge, text(size: 7pt, tracking: 0.5pt, upper(words.common.problem)))
  at(edge, edge + 3.2mm, text(size: 24pt, weight: "bold", str(problem.number)))
  at(23mm, edge, text(size: 7pt, tracking: 0.5pt, upper(words.common.team)))
  if has-text {
    at(edge, 21.5mm, fitted(problem.text, width - 2 * edge, height - 29.5mm, 11pt, side: top))
  }
  place(bottom + left, dx: edge, dy: -edge, box(width: width - 2 * edge, text(size: 8pt, {
    words.common.answer + " "
    box(width: 1fr, line(length: 100%, stroke: hairline))
    " " + problem.checker
  })))
})

#let slip(each, faces) = block(width: width, height: height, {
  faces.at(each.problem)
  let size = if each.team < 10000 { 24pt } else { 17pt }
  at(23mm, edge + 3.2mm, text(size: size, str(each.team)))
  let room = width - qr-size - 3 * edge
  at(edge, 14.5mm, box(width: room, height: 4.5mm, clip: true, inset: (top: 1.2mm), {
    box(width: 100mm, text(size: 8pt, each.name))
  }))
  place(top + right, dx: -edge, dy: edge, image(bytes(each.qr), format: "svg", width: qr-size))
  let (dx, dy) = if has-text { (-2 * edge - qr-size, edge) } else { (-edge, 2 * edge + qr-size) }
  place(top + right, dx: dx, dy: dy, text(size: 11pt, weight: "bold", each.code))
})

#context {
  let faces = data.problems.map(face)
  for each in data.pages {
    page({
      for (n, one) in each.slips.enumerate().filter(((_, one)) => one != none) {
        at(calc.rem(n, data.columns) * width, calc.quo(n, data.columns) * height, slip(one, faces))
      }
      place(bottom + left, small[*#data.label* #h(3mm) #data.note])
      place(bottom + right, small[#words.common.page #each.number / #data.length])
    })
  }
}
