// Several PDFs as one. Each starts on a new leaf.

#import "common.typ": data
#set document(title: data.title, date: none)
#set page(paper: "a4", margin: 0mm)

#for volume in data.volumes {
  let content = bytes(volume.content)
  pagebreak(to: "odd", weak: true)
  for n in range(volume.pages) { page(image(content, format: "pdf", page: n + 1)) }
}
