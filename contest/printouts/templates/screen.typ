// One page of a PDF, for a screen.

#set page(width: auto, height: auto, margin: 1.5mm, fill: white)
#image("page.pdf")
