// The checks and tables used most, at whatever size puts them on one page.
#import "style.typ": *
#import "articles.typ": article, breaking, double-rule

#let it = data.book
#show: book.with(title: it.title + ": reference sheet", size: data.size * 1pt, numbered: false)
#show: breaking
#set text(number-width: "proportional", hyphenate: true)
#set par(leading: 0.48em)
#set columns(gutter: 5mm)
#set page(margin: (x: 12mm, top: 12mm, bottom: 21mm), columns: if data.size > 9.5 { 2 } else { 3 }, footer-descent: 4mm, footer: {
  set text(size: 6.5pt, fill: pencil)
  if data.left > 0 { strong[No room for #data.left more: see the rulebook. ] }
  it.credits.join(" ")
  if it.notice != "" [ #it.notice The rulebook has the licence.]
})

#place(top, scope: "parent", float: true, clearance: 4mm, {
  block(width: 100%, height: 22pt, clip: true, inset: (top: 3pt))[
    #text(size: 20pt, fill: accent, smallcaps(it.title)) #h(1fr) #text(size: 10pt, smallcaps(it.edition))
  ]
  double-rule
})
#for chapter in it.chapters { for each in chapter.articles { article(each, brief: true) } }
