#import "game.typ": *
#show: printout.with(words.pieces.title)

#let parts = data.parts.map(part => block(width: 190mm, height: 252mm, {
  for each in part {
    at(each.x * 1mm, each.y * 1mm, piece(each.piece, data.cell * 1mm, label: str(each.number)))
  }
}))

#for each in data.pages {
  page({
    team-heading(each.team, words.pieces.title)
    at(0mm, 20mm, parts.at(each.part))
    place(bottom + left, text(size: 9pt, words.pieces.note))
  })
}
