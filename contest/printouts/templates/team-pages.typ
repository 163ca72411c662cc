// Each team's heading, over a page of the backdrop: a PDF that was typeset once for all teams.

#import "common.typ": *
#let title = words.at(data.kind).title
#show: printout.with(title)

#let backdrop = bytes(data.backdrop)

#for each in data.pages {
  let background = image(backdrop, format: "pdf", page: each.part + 1)
  page(background: background, team-heading(each.team, title))
}
