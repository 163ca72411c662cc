#import "common.typ": *
#show: printout.with(words.answers.title, margin: 15mm)

#for each in data.pages {
  page(footer: small[#each.desk · #words.answers.secret], {
    page-heading(each.desk, [*#words.answers.title* \ #wrapped(data.title)])
    table(
      columns: (17mm, 55mm, 1fr), inset: (x: 2.5mm, y: 2.6mm),
      align: (right + horizon, horizon, horizon),
      stroke: (x: none, top: none, bottom: hairline),
      table.header(..(words.common.problem, words.common.answer, []).map(small)),
      ..for problem in each.problems {
        let answer = if problem.answer == none { "" } else { problem.answer }
        (
          text(size: 15pt, weight: "bold", str(problem.number)),
          text(size: if answer.len() < 60 { 14pt } else { 9pt }, wrapped(answer, longest: 11)),
          text(size: 8.5pt, wrapped(problem.text)),
        ).map(table.cell.with(breakable: problem.text.len() + answer.len() > 600))
      },
    )
  })
}
