// A page for each problem: what is the same on every team's slip of it. team-pages.typ adds the rest.

#import "common.typ": *
#import "formulas.typ": own-page, rich
#show: printout.with(words.slips.title, margin: 0mm)

#let sizes = data.sizes
#let edge = 3.5mm
#let (head, foot) = (20.5mm, 8mm)
#let legible = 9pt
#let body-of(size) = (size.first() * 1mm - 2 * edge, size.last() * 1mm - head - foot)

#let text-fits(nodes, size, (width, height)) = {
  let sized(nodes) = text(size: size, rich(nodes))
  // Half a page's width is too little for a formula that cannot be broken.
  let formulas = if width < 100mm { nodes.filter(node => node.kind != "prose") } else { () }
  let is-narrow(node) = measure(sized((node,))).width <= width
  measure(sized(nodes), width: width).height <= height and formulas.all(is-narrow)
}

#let fits(problem, body) = if problem.statement == none {
  text-fits(problem.text, legible, body)
} else {
  let (width_mm, height_mm, least_scale, ..) = problem.statement
  width_mm * least_scale * 1mm <= body.first() and height_mm * least_scale * 1mm <= body.last()
}

#let face(problem) = context {
  let size = sizes.find(size => fits(problem, body-of(size)))
  if size == none { size = sizes.last() }
  let body = body-of(size)
  page(width: size.first() * 1mm, height: size.last() * 1mm, {
    // Only the inner half of this stroke is on the page.
    at(0mm, 0mm, rect(width: 100%, height: 100%, stroke: cut + (thickness: 0.6pt)))
    at(edge, edge, text(size: 7pt, tracking: 0.5pt, upper(words.common.problem)))
    at(edge, edge + 3.2mm, text(size: 24pt, weight: "bold", str(problem.number)))
    at(23mm, edge, text(size: 7pt, tracking: 0.5pt, upper(words.common.team)))
    at(edge, head, if problem.statement != none { own-page(problem.statement, ..body) } else {
      let type = 11pt
      while type > 2pt and not text-fits(problem.text, type, body) { type -= 0.5pt }
      block(width: body.first(), text(size: type, rich(problem.text)))
    })
    place(bottom + left, dx: edge, dy: -edge, text(size: 8pt, {
      if problem.voided != "" { strong(upper(problem.voided)) } else if size.first() > 70 {
        words.common.answer + " "
        box(line(length: body.first() - 50mm, stroke: hairline))
      }
    }))
  })
}

#for problem in data.problems { face(problem) }
