// Draws the tree of contest/formulas/tree.py. Its strings are shown, never evaluated.

#import "common.typ": fonts, wrapped

#let absent = (kind: "row")
#let rule = 0.05em
#let parts-of(node) = node.at("parts", default: ())

// Fractions keep their full size within a line, as pupils write them.
#let equation(body) = {
  show math.equation: set text(
    font: ("New Computer Modern Math", ..fonts), top-edge: "bounds", bottom-edge: "bounds",
  )
  math.equation(math.display(body))
}

// It reaches equally far above and below a fraction's line, so centred cells share a baseline.
#let strut = box(height: 1.2em, baseline: 0.35em)

#let cells(rows, content-of) = {
  let cell(node) = {
    let (side, ..ruled) = node.text.split()
    grid.cell(
      align: horizon + (left: left, center: center, right: right).at(side),
      stroke: ruled.map(side => (side, rule)).to-dict(),
      strut + content-of(parts-of(node)) + strut,
    )
  }
  let all = rows.map(parts-of)
  let is-ruled = all.flatten().any(node => node.text.contains(regex(" (left|right)")))
  let inset = (x: if is-ruled { 0.45em } else { 0.22em }, y: 0.1em)
  grid(columns: all.first().len(), inset: inset, ..all.flatten().map(cell))
}

#let drawn(node) = {
  let (kind, string) = (node.kind, node.at("text", default: ""))
  let nodes = parts-of(node)
  if kind == "table" {
    let body = cells(nodes, parts => if parts != () { box(equation(drawn(parts.first()))) })
    return math.class("normal", box(baseline: 50% - 0.25em, body))
  }
  let parts = for part in nodes { (drawn(part),) }
  let optional(n) = if nodes.at(n) != absent { parts.at(n) }

  if kind in ("variable", "operator") { [#symbol(string)] }
  else if kind == "upright" { math.class("normal", math.upright(symbol(string))) }
  else if kind == "number" { math.class("normal", string) }
  else if kind == "text" { math.class("normal", text(font: fonts, string)) }
  else if kind == "function" { math.op(string, limits: string in ("lim", "min", "max")) }
  else if kind == "space" { h(float(string) * 1em) }
  else if kind == "fraction" { math.frac(..parts) }
  else if kind == "binomial" { math.binom(..parts) }
  else if kind == "root" { math.root(optional(1), parts.first()) }
  else if kind == "scripts" { math.attach(parts.first(), b: optional(1), t: optional(2)) }
  else if kind == "overline" { math.overline(..parts) }
  else if kind == "underline" { math.underline(..parts) }
  else if kind == "overbrace" { math.limits(math.overbrace(..parts)) }
  else if kind == "underbrace" { math.limits(math.underbrace(..parts)) }
  else if kind == "limits" { math.limits(..parts) }
  else if kind == "accent" { math.accent(..parts, string) }
  else if kind == "fence" { math.lr(parts.join()) }
  else if kind == "phantom" { hide(..parts) }
  else if kind == "italic" { text(style: "italic", ..parts) }
  else if kind == "bold" { text(weight: "bold", ..parts) }
  else if kind == "boxed" {
    math.class("normal", box(stroke: rule, inset: 0.25em, equation(..parts)))
  }
  else { [#if parts != none { parts.join() }] }
}

// Smaller, if nothing else keeps it from being cut off. Needs a context.
#let within(width, body) = {
  let own = measure(body).width
  if own > width { box(text(size: 0.98 * width / own * 1em, body)) } else { body }
}

// typst breaks a formula only after a relation or a sign such as +. One that is wider than a line
// also breaks at commas and spaces here, and what is still too wide shrinks.
#let formula(node, width) = context {
  let whole = equation(drawn(node))
  if measure(whole).width <= width { return whole }
  let runs = ((),)
  for part in if node.kind == "row" { parts-of(node) } else { (node,) } {
    runs.last().push(drawn(part))
    let is-sign = part.kind == "operator" and not part.text in "([{⟨⌊⌈|‖⌉⌋⟩}])!∑∏∫"
    if is-sign or part.kind == "space" { runs.last().push(math.class("normal", "")); runs.push(()) }
  }
  runs.filter(run => run != ()).map(run => box(within(width, equation(run.join())))).join()
}

// A text, for lines of this width.
#let flow(nodes, width, ..wrapping) = for node in nodes {
  let (kind, parts) = (node.kind, parts-of(node))
  let inner(nodes, width: width) = flow(nodes, width, ..wrapping)
  let centered(body) = block(width: 100%, spacing: 0.7em, align(center, body))
  if kind == "prose" { wrapped(node.at("text", default: ""), ..wrapping) }
  else if kind == "inline" { formula(parts.first(), width) }
  else if kind == "display" { centered(formula(parts.first(), width)) }
  else if kind == "centered" { centered(inner(parts)) }
  else if kind == "italic" { text(style: "italic", inner(parts)) }
  else if kind == "bold" { text(weight: "bold", inner(parts)) }
  else if kind == "tabular" {
    centered(context {
      let table = cells(parts, inner)
      let is-prose = measure(table).width > 2 * width and parts-of(parts.first()).len() < 5
      if is-prose { cells(parts, inner.with(width: width / 5)) } else { within(width, table) }
    })
  } else {
    let (label, body) = parts.map(parts-of)
    context {
      let indent = 1.7em.to-absolute()
      let label = inner(label) + h(0.4em)
      let is-short = measure(label).width < indent
      block(width: 100%, spacing: 0.55em, inset: (left: indent), {
        h(-indent) + if is-short { box(width: indent, align(right, label)) } else { label }
        inner(body, width: width - indent)
      })
    }
  }
}

#let rich(nodes, ..wrapping) = layout(size => flow(nodes, size.width, ..wrapping))

// A trimmed page of the organiser's own PDF, shrunk only as far as it must be.
#let own-page(trimmed, width, height) = {
  let (own-width, own-height) = (trimmed.width_mm * 1mm, trimmed.height_mm * 1mm)
  let scale = calc.min(1, width / own-width, height / own-height)
  image(trimmed.file, page: trimmed.page, width: own-width * scale, height: own-height * scale)
}
