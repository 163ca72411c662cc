#import "common.typ": *
#import "formulas.typ": flow, own-page, rich
#show: printout.with(words.answers.title, margin: (x: 11mm, top: 11mm, bottom: 15mm))

#let entry(problem) = {
  let letters(nodes) = nodes.map(node => node.at("text", default: "").len()).sum(default: 0)
  let answer-letters = problem.answers.map(letters).sum(default: 0)
  let answers = problem.answers.map(nodes => flow(nodes, 58mm, longest: 11))
  let pages = (problem.statement, problem.solution).filter(page => page != none)
  let pages-mm = pages.map(page => page.height_mm).sum(default: 0)
  block(
    width: 100%, inset: (y: 1.9mm), spacing: 0pt, stroke: (bottom: hairline),
    breakable: letters(problem.text) + answer-letters > 600 or pages-mm > 200,
    {
      block(sticky: pages != (), grid(
        columns: (12mm, 58mm, 1fr), column-gutter: 4mm, align: horizon,
        box(width: 100%, fill: tint, inset: (y: 1.5mm), radius: 1mm, align(center, {
          text(size: 13pt, weight: "bold", str(problem.number))
        })),
        text(size: if answer-letters < 60 { 14pt } else { 9pt }, {
          answers.join[#h(2mm) #small(words.common.alternative) #h(2mm)]
        }),
        text(size: 8.5pt, {
          if problem.voided != "" [*#upper(problem.voided)* ]
          if problem.statement == none { rich(problem.text) }
        }),
      ))
      if problem.statement != none {
        let least = problem.statement.width_mm * problem.statement.least_scale * 1mm
        block(above: 3mm, own-page(problem.statement, least, 245mm))
      }
      if problem.solution != none { block(above: 3mm, own-page(problem.solution, 188mm, 245mm)) }
    },
  )
}

#for each in data.pages {
  page(footer: context fitted(each.desk + " · " + words.answers.secret, 188mm, 4mm, 8.5pt), {
    page-heading(each.desk, words.answers.title)
    each.problems.map(entry).join()
  })
}
