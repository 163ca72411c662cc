// Several PDFs as one. Each starts on a new leaf.

#import "common.typ": data
#set document(title: data.title, date: none)
#set page(paper: "a4", margin: 0mm)

#for (name, pages) in data.parts {
  pagebreak(to: "odd", weak: true)
  for n in range(pages) { page(image(name, page: n + 1)) }
}
