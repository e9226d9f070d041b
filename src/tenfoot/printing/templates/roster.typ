// A list to pick characters from, in as many copies as there are players.
#import "style.typ": book, data, small

#show: book.with(title: "Roster", margin: 14mm, size: 9.5pt)
#set text(fill: black, number-type: "lining")
#set par(spacing: 0.6em, leading: 0.45em)

#let entry(number, sheet) = grid(
  columns: (9mm, 1fr),
  inset: (y: 0.8em),
  stroke: (bottom: 0.4pt),
  text(size: 1.6em, str(number)),
  {
    grid(
      columns: (1fr, 46mm),
      column-gutter: 4mm,
      align: bottom,
      [#text(size: 1.35em, weight: "bold", sheet.name) #h(0.5em) #emph(sheet.subtitle)],
      [#small[Taken by] #box(width: 1fr, stroke: (bottom: 0.35pt + luma(140)))],
    )
    par(sheet.vitals.map(figure => [#small(figure.label)~#strong(figure.value)]).join([ #h(1em)]))
    for section in sheet.sections { par(hanging-indent: 1em)[#small(section.title) #h(0.4em) #section.text] }
  },
)

#for _ in range(data.copies) {
  pagebreak(weak: true)
  counter(page).update(1)
  text(size: 2.6em, tracking: 0.04em, smallcaps[The roster])
  block(width: 100%, height: 3pt, above: 0.9em, below: 0.3em, stroke: (top: 1.6pt, bottom: 0.4pt))
  layout(area => for (at, sheet) in data.sheets.enumerate() {
    let body = entry(at + 1, sheet)
    block(spacing: 0pt, breakable: measure(body, width: area.width).height > area.height / 2, body)
  })
}
