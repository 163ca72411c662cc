// A picture as a PDF of its own size.

#import "common.typ": fonts
#set page(width: auto, height: auto, margin: 0mm)
#set text(font: fonts)
#image("picture", width: 210mm)
