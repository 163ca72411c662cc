// What every printout shares. `data` is plain JSON: its strings are shown, never evaluated.

#let data = json(bytes(sys.inputs.data))
#let words = data.at("words", default: none)

// typst hashes all that a `context` or `layout` mentions each time it meets one. So those that are
// met on every page mention small values like this one, and never `data`.
#let contest-title = data.at("title", default: "")

// A long document is typeset in parts. A last run gets their pages, and has no content of its own.
#let is-part = data.at("is_part", default: false)
#let finished-pages = {
  let pages((name, count)) = range(count).map(n => image(name, page: n + 1, width: 210mm))
  data.at("parts", default: (:)).pairs().map(pages).flatten()
}

#let fonts = (
  "Source Sans 3", "Noto Emoji", "Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono",
)
#let grey = luma(90)
#let tint = luma(232)
#let hairline = 0.4pt + luma(120)
#let cut = (paint: luma(120), thickness: 0.4pt, dash: "dashed")

#let printout(title, margin: 10mm, body) = {
  set document(title: title + " – " + contest-title, date: none)
  let practice = if data.at("practice", default: false) {
    place(top + center, dy: 5.3mm, text(size: 7pt, weight: "bold", upper(words.common.practice)))
  }
  set page(paper: "a4", margin: margin, foreground: practice)
  set text(font: fonts, size: 10.5pt, lang: data.language, hyphenate: false)
  set par(leading: 0.55em)
  body
}

#let small(body) = text(size: 8.5pt, fill: grey, body)
#let mono(body) = text(font: "DejaVu Sans Mono", body)
#let at(x, y, body) = place(top + left, dx: x, dy: y, body)

#let long-word = 22

// A user's text, in which a word too long for any line may break anywhere.
#let wrapped(string, longest: long-word) = {
  if calc.max(0, ..string.split().map(str.len)) < longest { return string }
  let end = 0
  for word in string.matches(regex("\S{" + str(longest) + ",}")) {
    string.slice(end, word.start)
    word.text.clusters().chunks(2).map(letters => box(letters.join())).join()
    end = word.end
  }
  string.slice(end)
}

// The text at the largest size, up to `size`, at which all of it fits. Needs a context.
#let fitted(
  string, width, height, size, weight: "regular", fill: black, side: horizon, long-word: long-word,
) = {
  let sized(size) = {
    let longest = calc.max(long-word, int(width / size))
    text(size: size, weight: weight, fill: fill, wrapped(string, longest: longest))
  }
  // An ordinary word is never broken, so it must fit on a line.
  for word in string.split().filter(word => word.len() * size > width) {
    if word.clusters().len() < long-word {
      size *= calc.min(1, 0.99 * width / measure(text(size: size, weight: weight, word)).width)
    }
  }
  while size > 2pt and measure(sized(size), width: width).height > height { size *= 0.92 }
  block(width: width, height: height, spacing: 0pt, align(side, sized(size)))
}

// A number in a frame, to find a page by in a pile. With none, it is written in by hand.
#let badge(label, number, height: 17mm) = box(
  width: 26mm, height: height, stroke: 1.2pt, radius: 2mm,
  {
    place(top + center, dy: 1.6mm, text(size: 8pt, tracking: 0.5pt, upper(label)))
    if number != none {
      let size = if number < 10000 { height * 0.62 } else { 19pt }
      place(bottom + center, dy: -2.2mm, text(size: size, weight: "bold", str(number)))
    }
  },
)

// The top of a team's page is 190 mm wide and 17 mm high. This is the part that names the team.
#let team-heading(team) = block(height: 17mm, spacing: 0pt, {
  at(0mm, 0mm, badge(words.common.team, team.number))
  context {
    at(30mm, 0mm, fitted(team.name, 105mm, 10.5mm, 19pt, weight: "bold"))
    at(30mm, 11mm, fitted(team.detail, 105mm, 6mm, 10pt))
    at(139mm, 12.5mm, align(right, fitted(team.desks, 51mm, 4.5mm, 10pt)))
  }
})

// And this is the part that is the same for all teams.
#let kind-heading(kind) = at(139mm, 0mm, context align(right, {
  fitted(kind, 51mm, 6mm, 15pt, weight: "bold")
  fitted(contest-title, 51mm, 6.5mm, 9pt, fill: grey)
}))

#let section-heading(body) = block(
  width: 100%, above: 7mm, below: 4mm, inset: (bottom: 1.8mm), stroke: (bottom: 0.8pt), sticky: true,
  text(size: 13pt, weight: "bold", body),
)

// The top of any other page.
#let page-heading(title, kind) = block(
  width: 100%, below: 5mm, inset: (bottom: 2mm), stroke: (bottom: 1.2pt),
  layout(size => grid(
    columns: 2, column-gutter: 6mm,
    fitted(title, size.width - 66mm, 12mm, 22pt, weight: "bold"),
    align(right, if kind == none { fitted(contest-title, 60mm, 12mm, 11pt) } else {
      fitted(kind, 60mm, 5mm, 11pt, weight: "bold")
      fitted(contest-title, 60mm, 7mm, 11pt)
    }),
  )),
)

#let tick-box(side) = box(width: side, height: side, stroke: 0.6pt)
