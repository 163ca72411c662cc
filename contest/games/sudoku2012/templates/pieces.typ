// The backdrop of a team's pieces.

#import "board.typ": *
#show: printout.with(words.pieces.title)

#for part in data.pages {
  page({
    kind-heading(words.pieces.title)
    for each in part {
      let shape = piece(each.piece, data.cell * 1mm, label: str(each.number))
      at(each.x * 1mm, 20mm + each.y * 1mm, shape)
    }
    place(bottom + left, text(size: 9pt, words.pieces.note))
  })
}
