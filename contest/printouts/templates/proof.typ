// How a printout says which log it came from.

#import "common.typ": *

#let source-line(source) = text(size: 7pt, fill: grey)[
  #wrapped(source.label, longest: 70) #box(mono(text(size: 6.5pt, source.hash)))
]

#let status-mark = if not data.proof.final {
  box(stroke: 0.8pt, radius: 1mm, inset: (x: 1.5mm), outset: (y: 1.1mm), strong(data.proof.status))
}

// Pages are pinned up and handed out one by one, so each carries the status, and a lone hash.
#let proof-footer(trailer, source: none) = grid(
  columns: (1fr, auto), column-gutter: 4mm, align: horizon,
  if source != none { source-line(source) } else if data.proof.sources.len() == 1 {
    source-line(data.proof.sources.first())
  },
  text(size: 8.5pt)[#status-mark #h(2mm) #trailer],
)
