// The rules. In a kit they are a backdrop, under the team's heading.

#import "game.typ": *
#show: printout.with(words.rules.title)

#let each = data.pages.first()
#let section(title, body) = block(above: 6.5mm, grid(
  columns: (26mm, 1fr), column-gutter: 3mm, text(size: 13pt, weight: "bold", title), body,
))
#set text(size: 11.5pt)

#if data.at("in_a_kit", default: false) { kind-heading(words.rules.title); v(24mm) } else {
  page-heading(words.rules.title, none)
}
#text(size: 13pt, each.lead)

#for (name, lines) in each.sections {
  section(words.rules.at(name + "_title"), list(spacing: 3mm, ..lines))
}

#section(words.rules.score_title, { scoring-rules(each.scoring); par(each.ties) })
