// The rules. In a kit they are a backdrop, under the team's heading.

#import "game.typ": *
#import "world.typ": map-at-the-start
#show: printout.with(words.rules.title)

#let each = data.pages.first()
#let section(title, body) = block(above: 6.5mm, grid(
  columns: (26mm, 1fr), column-gutter: 3mm, text(size: 13pt, weight: "bold", wrapped(title, longest: 14)), body,
))
#set text(size: 11.5pt)

#let in-a-kit = data.at("in_a_kit", default: false)
#set page(
  margin: (top: 34mm, rest: 10mm), background: at(10mm, 10mm, kind-heading(words.rules.title)),
) if in-a-kit
#let body = {
  if not in-a-kit { page-heading(words.rules.title, none) }
  text(size: 13pt, each.lead)
  for (title, lines) in each.sections { section(title, list(spacing: 3mm, ..lines)) }
  section(words.rules.score_title, { scoring-rules(each.scoring); par(each.ties) })
}

#body
#if each.start != none {
  let room = if in-a-kit { 253mm } else { 277mm }
  context map-at-the-start(each.start, room - measure(body, width: 190mm).height)
}
