// Draws the tree of contest/formulas/tree.py. Its strings are shown, never evaluated.

#import "common.typ": fonts, wrapped

#let absent = (kind: "row")

#let drawn(node) = {
  let (kind, string) = (node.kind, node.at("text", default: ""))
  let nodes = node.at("parts", default: ())
  if kind == "table" {
    let rows = for row in nodes { (for cell in row.parts { (drawn(cell),) },) }
    let side = if string == "left" { left } else { center }
    return math.mat(delim: none, align: side, column-gap: 0.8em, ..rows)
  }
  let parts = for part in nodes { (drawn(part),) }
  let optional(n) = if nodes.at(n) != absent { parts.at(n) }

  if kind in ("variable", "operator") { [#symbol(string)] }
  else if kind == "upright" { math.class("normal", math.upright(symbol(string))) }
  else if kind == "number" { math.class("normal", string) }
  else if kind == "text" { math.class("normal", text(font: fonts, string)) }
  else if kind == "function" { math.op(string, limits: string == "lim") }
  else if kind == "space" { h(float(string) * 1em) }
  else if kind == "fraction" { math.frac(..parts) }
  else if kind == "binomial" { math.binom(..parts) }
  else if kind == "root" { math.root(optional(1), parts.first()) }
  else if kind == "scripts" { math.attach(parts.first(), b: optional(1), t: optional(2)) }
  else if kind == "overline" { math.overline(..parts) }
  else if kind == "underline" { math.underline(..parts) }
  else if kind == "accent" { math.accent(..parts, string) }
  else if kind == "fence" { math.lr(parts.join()) }
  else { [#if parts != none { parts.join() }] }
}

// A text with its formulas. Fractions keep their full size within a line, as pupils write them.
// A displayed formula is an inline one on a line of its own, so that it can break.
#let rich(nodes, ..wrapping) = for node in nodes {
  if node.kind == "prose" { wrapped(node.text, ..wrapping) } else {
    show math.equation: set text(
      font: ("New Computer Modern Math", ..fonts), top-edge: "bounds", bottom-edge: "bounds",
    )
    let formula = math.equation(math.display(drawn(node.parts.first())))
    if node.kind == "display" { align(center, block(spacing: 0.7em, formula)) } else { formula }
  }
}

// A trimmed page of the organiser's own PDF, shrunk only as far as it must be.
#let own-page(trimmed, width, height) = {
  let (own-width, own-height) = (trimmed.width_mm * 1mm, trimmed.height_mm * 1mm)
  let scale = calc.min(1, width / own-width, height / own-height)
  image(trimmed.file, page: trimmed.page, width: own-width * scale, height: own-height * scale)
}
