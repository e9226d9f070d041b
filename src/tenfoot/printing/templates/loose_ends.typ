// The referee's page for next week.
#import "style.typ": book, caption, data, hairline

#show: book.with(title: data.title + ": loose ends", margin: 14mm, size: 9.5pt)

#text(size: 2.2em, tracking: 0.04em, smallcaps[Loose ends]) #h(1fr) #caption[#data.title · #data.date · for the referee alone]
#block(width: 100%, height: 3pt, above: 0.8em, below: 1em, stroke: (top: 1.6pt, bottom: 0.4pt))

#if data.parts.len() == 0 [Nothing is hanging. Rumours, events, debts and surviving foes will be listed here.]

#columns(2, gutter: 8mm, for part in data.parts {
  heading(level: 2, part.title)
  for line in part.lines {
    grid(
      columns: (4.5mm, 1fr),
      box(width: 2.4mm, height: 2.4mm, stroke: hairline),
      [#strong(line.text) #h(0.4em) #line.detail],
    )
  }
})
