// A page for each problem: what is the same on every team's slip of it. team-pages.typ adds the rest.

#import "common.typ": *
#import "formulas.typ": own-page, rich
#show: printout.with(words.slips.title, margin: 0mm)

#let edge = 3.5mm
#let legible = 9pt

// Where a statement may go: between the numbers and the QR code, or else beneath them.
#let frames((width, height)) = (
  (x: 20mm, y: 3mm, width: width * 1mm - 40.5mm, height: height * 1mm - 9.5mm),
  (x: edge, y: 24.5mm, width: width * 1mm - 2 * edge, height: height * 1mm - 31mm),
)

#let text-fits(nodes, size, frame) = {
  let sized(nodes) = text(size: size, rich(nodes))
  measure(sized(nodes), width: frame.width).height <= frame.height
}

#let fits(problem, frame) = if problem.statement == none {
  text-fits(problem.text, legible, frame)
} else {
  let (width_mm, height_mm, least_scale, ..) = problem.statement
  width_mm * least_scale * 1mm <= frame.width and height_mm * least_scale * 1mm <= frame.height
}

#let fits-on(problem, size) = frames(size).any(frame => fits(problem, frame))

#let face(problem, sizes) = {
  let size = sizes.find(size => fits-on(problem, size))
  if size == none { size = sizes.last() }
  let frame = frames(size).find(frame => fits(problem, frame))
  if frame == none { frame = frames(size).last() }
  let label(word) = text(size: 6.5pt, tracking: 0.4pt, upper(word))
  page(width: size.first() * 1mm, height: size.last() * 1mm, {
    // Only the inner half of this stroke is on the page.
    at(0mm, 0mm, rect(width: 100%, height: 100%, stroke: cut + (thickness: 0.6pt)))
    at(edge, edge, label(words.common.problem))
    at(edge, edge + 2.6mm, text(size: 20pt, weight: "bold", str(problem.number)))
    at(edge, 13.2mm, label(words.common.team))
    at(frame.x, frame.y, if problem.statement != none {
      own-page(problem.statement, frame.width, frame.height)
    } else if problem.text != () {
      let type = 11pt
      while type > 2pt and not text-fits(problem.text, type, frame) { type -= 0.5pt }
      block(width: frame.width, text(size: type, rich(problem.text)))
    })
    let is-wide = size.first() > 70
    place(bottom + left, dx: if is-wide { 62mm } else { edge }, dy: -2.5mm, text(size: 8pt, {
      if problem.voided != "" { strong(upper(problem.voided)) } else if is-wide {
        words.common.answer + " "
        box(line(length: 75mm, stroke: hairline))
      }
    }))
  })
}

#context {
  let sizes = data.sizes
  // Where the smallest size suits only some, one size up gives the same cuts on most pages.
  let larger = data.problems.filter(problem => not fits-on(problem, sizes.first()))
  if data.evenly and 4 * larger.len() > data.problems.len() { sizes = sizes.slice(1) }
  for problem in data.problems { face(problem, sizes) }
}
