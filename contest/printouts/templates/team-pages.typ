// Each team's heading, over a page of a backdrop: a PDF that was typeset once for all teams.

#import "common.typ": *
#show: printout.with(data.label, margin: 0mm)

#for each in data.pages {
  page({
    at(0mm, 0mm, image(each.backdrop, page: each.page))
    for y in each.headings { at(10mm, y * 1mm, team-heading(each.team)) }
  })
}
