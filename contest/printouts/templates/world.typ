// A world's picture. The drawing itself comes ready, as SVG.

#import "common.typ": *

#let svg(source, ..size) = image(bytes(source), format: "svg", ..size)
#let is-empty(picture) = picture.svg == "" and picture.figures == ()

// The map within `width` and `height`, and below it its key, legend and figures.
#let world-picture(picture, width, height, largest-cell: 13mm) = {
  if picture.svg != "" {
    let (across, down) = (picture.columns + 0.45, picture.rows + 0.45)
    let cell = calc.min(largest-cell, width / across, height / down)
    block(below: 3mm, svg(picture.svg, width: cell * across, height: cell * down))
  }
  let items = (
    ..if picture.key != "" { (picture.key,) },
    ..picture.legend.map(((symbol, name)) => [#box(baseline: 25%, svg(symbol, width: 4.5mm))~#name]),
    ..picture.figures.map(((name, value)) => [#name: *#wrapped(value)*]),
  )
  text(size: 10pt, items.map(box).join([#h(5mm) ]))
}

// In the height that is `free` below the rules, unless its cells would then be too small to write in.
#let map-at-the-start(picture, free) = if not is-empty(picture) or picture.note != "" {
  let whole(height) = block(above: 6.5mm, breakable: false, {
    block(below: 3mm, text(size: 13pt, weight: "bold", words.rules.start_title))
    world-picture(picture, 190mm, height)
    if picture.note != "" { par(picture.note) }
  })
  let left = free - 8mm - measure(whole(0.1mm), width: 190mm).height
  whole(if left >= 6.5mm * (picture.rows + 0.45) { left } else { 195mm })
}

#let final-play(play) = {
  section-heading(words.take_home.game)
  let terms = table(
    columns: (1fr, auto), align: (left, right), inset: (x: 1mm, y: 1.8mm),
    stroke: (_, y) => if y > 0 { (top: if y == play.terms.len() - 1 { 0.8pt } else { hairline }) },
    ..play.terms.slice(0, -1).flatten(), ..play.terms.last().map(strong),
  )
  grid(
    columns: (62mm, 1fr), column-gutter: 8mm,
    terms, world-picture(play.picture, 120mm, 120mm),
  )
}
