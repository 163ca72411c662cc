#import "game.typ": *
#show: printout.with(words.rules.title, margin: 16mm)

#let each = data.pages.first()
#let section(title, body) = block(above: 7mm, grid(
  columns: (26mm, 1fr), column-gutter: 3mm, text(size: 13pt, weight: "bold", title), body,
))
#set text(size: 12pt)

#context page-heading(words.rules.title, fitted(data.title, 120mm, 9mm, 13pt, side: bottom))
#text(size: 14pt, each.lead)

#for (name, lines) in each.sections {
  section(words.rules.at(name + "_title"), list(spacing: 3.2mm, ..lines))
}

#section(words.rules.score_title, { scoring-rules(each.scoring); par(each.ties) })
