// The table's rulebook: in two columns, or on half sheets for a booklet.
#import "style.typ": *
#import "articles.typ": article, breaking, double-rule

#let it = data.book
#let half = data.half
#show: book.with(title: it.title + ": " + lower(it.edition), size: if half { 9.5pt } else { 10pt })
#show: breaking
#let halves = (a4: (width: 148.5mm, height: 210mm), us-letter: (width: 5.5in, height: 8.5in))
#set page(..if half { halves.at(sys.inputs.paper) }, margin: if half { (x: 14mm, y: 16mm) } else { (x: 18mm, y: 20mm) })
#set page(footer: context {
  let (number, name) = (counter(page).display(), caption[#it.title · #it.edition])
  if calc.odd(here().page()) [#name #h(1fr) #number] else [#number #h(1fr) #name]
})
#set columns(gutter: 7mm)
#set text(number-width: "proportional")
#show heading: title => block(above: 2em, below: 0pt, sticky: true, width: 100%, {
  set par(justify: false)
  text(size: 1.25em, tracking: 0.03em, fill: accent, smallcaps({
    if title.numbering != none [#counter(heading).display("I.") ]
    title.body
  }))
  double-rule
})

#page(footer: none, rect(width: 100%, height: 100%, stroke: 1.6pt + ink, inset: 3pt, rect(
  width: 100%,
  height: 100%,
  stroke: hairline,
  inset: (x: 12%, y: 5%),
  align(center, {
    v(2fr)
    text(size: 1.3em, tracking: 0.1em, smallcaps(it.edition))
    v(0.6em)
    double-rule
    v(1em)
    par(leading: 0.35em, text(size: if half { 2.8em } else { 4em }, fill: accent, smallcaps(it.title)))
    v(1em)
    double-rule
    v(0.8em)
    if it.campaign != "" { par(text(size: 1.4em)[#emph[as played in] #it.campaign]) }
    v(1em)
    par(emph(it.summary))
    v(2fr)
    block(width: 80%, { set par(leading: 0.8em); outline(title: none) })
    v(2fr)
    text(size: 0.88em, fill: pencil)[
      Upright text is the author’s rule, unless its heading says otherwise. Notes in italics are Tenfoot’s, and say which
      lists it filled in.
      A shaded note marked #smallcaps[At this table] is a house rule, and holds over the text below it.
    ]
  }),
)))

#set page(columns: if half { 1 } else { 2 })
#set par(justify: true)
#for chapter in it.chapters {
  heading(numbering: "I.", chapter.title)
  for each in chapter.articles { article(each) }
}

#heading[Credits]
#v(0.6em)
#for credit in it.credits { par(credit) }
#if it.notice != "" {
  par(it.notice)
  heading[Open Game License]
  v(0.6em)
  set text(size: 0.72em)
  for paragraph in it.licence { par(paragraph) }
}
