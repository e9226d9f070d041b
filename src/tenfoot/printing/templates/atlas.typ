#import "style.typ": *
#show: book.with(title: data.title, size: 9.5pt, margin: 14mm)

#for plate in data.plates {
  page(flipped: plate.wide, {
    if plate.title != "" { heading(plate.title) }
    block(height: 1fr, width: 100%, image(plate.file, width: 100%, height: 100%, fit: "contain", alt: data.title))
    align(center, for sign in data.legend {
      box(inset: (x: 4pt))[#box(baseline: 30%, image(sign.file, height: 15pt, alt: sign.name)) #caption(sign.name)]
    })
  })
}

#set page(columns: 2)
#set columns(gutter: 7mm)

#let entry(hex) = block(above: 0.9em, breakable: hex.long, {
  block(sticky: true, below: 0.45em)[
    #text(fill: accent, weight: "bold", hex.id) #h(0.3em) #strong(hex.title) #h(1fr) #box(caption(hex.country))
  ]
  set par(spacing: 0.5em)
  pad(left: 1em, {
    if hex.landmark != "" { par(emph(hex.landmark)) }
    for (name, words) in hex.paragraphs { par(if name == "" { words } else [#strong(name) #words]) }
    if hex.facts != "" { par(text(size: 0.9em, fill: pencil, hex.facts)) }
  })
})

#if data.places.len() > 0 [
  = Places
  #for (name, kind, id) in data.places {
    block(spacing: 0.5em)[#name #caption(kind) #box(width: 1fr, repeat(gap: 2pt, text(fill: pencil)[.])) #id]
  }
]

#if data.hexes.len() > 0 [
  = Key
  #for hex in data.hexes { entry(hex) }
]
