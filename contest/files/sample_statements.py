"""A sample of the PDF that an organiser typesets for `statements`: a page for each problem."""

import json
import re

from contest.events.setup import Setup

# The texts are the samples' own, so their few formulas can be evaluated as typst.
_TEMPLATE = """
#set document(title: "Sample statements", date: none)
#set page(paper: "a5", flipped: true)
#set text(lang: "cs", size: 11pt)
#let figure(area, side) = box(inset: (left: 4mm), grid(
  columns: if int(side) * int(side) < int(area) { 2 } else { 1 },  // The short side, or the long.
  gutter: 2mm, align: center + horizon,
  rect(width: 30mm, height: 15mm, stroke: 0.7pt, fill: luma(235), $S = #area space "cm"^2$),
  $#side "cm"$,
))
#json(bytes(sys.inputs.problems)).map(((parts, lengths)) => {
  let words = parts.enumerate().map(((at, part)) => {
    if calc.odd(at) { eval("$display(" + part + ")$") } else { part }
  }).join()
  grid(columns: 2, align: horizon, words, if lengths != none { figure(..lengths) })
}).join(pagebreak())
"""


def sample_statements(setup: Setup) -> bytes:
    """For the problems of `sample_setup`. Each rectangle gets a figure."""
    import typst

    problems = []
    for problem in setup.problems:
        text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", problem.text).replace(r"\cdot", "dot")
        rectangle = re.search(r"(\d+) cm² \D+(\d+) cm", text)
        problems.append((text.split("$"), rectangle and rectangle.groups()))
    return typst.compile(
        _TEMPLATE.encode(),
        sys_inputs={"problems": json.dumps(problems)},
        font_paths=typst.Fonts(include_system_fonts=False),
    )
