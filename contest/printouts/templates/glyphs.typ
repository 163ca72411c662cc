// Not a printout: it shows each character once, to learn which ones the fonts lack.

#import "common.typ": data, fonts
#set document(date: datetime(year: 2012, month: 12, day: 7))
#set text(font: fonts)
#for character in data.characters [#box(character) ]
