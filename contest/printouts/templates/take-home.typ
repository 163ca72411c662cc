// One leaf for each team: its result on the front, and its timeline on the back.

#import "game.typ": *
#import "proof.typ": proof-footer
#import "world.typ": final-play
#show: printout.with(words.take_home.title, margin: (x: 10mm, top: 10mm, bottom: 16mm))

// `scores` are pairs of a minute on the clock and the score from then on.
#let chart(scores, played, height, width: 174mm) = box(width: 100%, height: height + 6mm, {
  let minutes = calc.max(1, played, ..scores.map(array.first))
  let (low, high) = (calc.min(0, ..scores.map(array.last)), calc.max(2, ..scores.map(array.last)))
  let x(minute) = 14mm + width * minute / minutes
  let y(score) = height * (high - score) / (high - low)
  for score in (0, calc.quo(high, 2), high) {
    at(x(0), y(score), line(length: width, stroke: cut))
    at(0mm, y(score) - 1mm, box(width: 12mm, align(right, small(str(score)))))
  }
  for minute in range(0, int(minutes) + 1, step: calc.ceil(minutes / 6)) {
    at(x(minute) - 5mm, height + 2mm, box(width: 10mm, align(center, small(str(minute)))))
  }
  let steps = ((0, 0), ..scores, (minutes, scores.last().last())).windows(2).map(((was, now)) => (
    curve.line((x(now.first()), y(was.last()))), curve.line((x(now.first()), y(now.last()))),
  ))
  at(0mm, 0mm, curve(stroke: 1.4pt, curve.move((x(0), y(0))), ..steps.flatten()))
})

#let event(line) = par(hanging-indent: 2.75em, spacing: 0.55em, leading: 0.42em, {
  text(fill: grey, "\u{2007}" * calc.max(0, 5 - line.clock.len()) + line.clock + "\u{2002}")
  wrapped(line.text)
  if line.points != "" { " " + strong(line.points) }
  text(size: 0.8em, fill: grey, " #" + str(line.seq))
})

#for each in data.pages {
  pagebreak(to: "odd", weak: true)
  set page(footer: proof-footer(source: each.source)[#words.common.team #each.team.number])
  kind-heading(words.take_home.title)
  team-heading(each.team)
  if each.members != "" { block(above: 4mm, text(size: 12pt, wrapped(each.members))) }
  block(above: 5mm, width: 100%, fill: tint, inset: 4mm, radius: 2mm, grid(
    columns: (auto, 1fr), column-gutter: 7mm, align: horizon,
    text(size: 24pt, weight: "bold", each.score),
    {
      text(size: 14pt, weight: "bold", wrapped(each.place))
      for (label, numbers) in each.lists [\ #label: #numbers]
    },
  ))
  block(height: 1fr, width: 100%, layout(free => {
    let play = block(width: free.width, {
      if each.play == none { team-board(each.board) } else { final-play(each.play) }
      if each.adjustment != "" { par[#words.take_home.adjustment: *#each.adjustment*] }
    })
    let left = free.height - measure(play).height
    // The play shrinks to fit the front, and the chart takes what is left of it.
    if left < 0mm { scale(y: free.height, x: auto, origin: top, reflow: true, play) } else { play }
    if each.scores.len() > 1 and left > 45mm {
      section-heading(words.take_home.chart)
      chart(each.scores, each.minutes, calc.min(55mm, left - 27mm))
    }
  }))
  pagebreak(weak: true)
  section-heading(words.take_home.timeline)
  block(height: 1fr, layout(free => {
    let count = if each.timeline.len() > 150 { 3 } else { 2 }
    let lines(size) = text(size: size, each.timeline.map(event).join() + par(emph(each.more)))
    let width = (free.width - (count - 1) * 6mm) / count
    let size = calc.clamp(8 * calc.sqrt(115 / calc.max(1, each.timeline.len())), 6.3, 9) * 1pt
    while measure(lines(size), width: width).height > 0.96 * count * free.height { size *= 0.95 }
    block(height: free.height, columns(count, gutter: 6mm, lines(size)))
  }))
}
