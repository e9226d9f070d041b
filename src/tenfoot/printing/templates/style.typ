// What every printout shares. Start a template with:
//   #import "style.typ": *
//   #show: book.with(title: data.title)

#let data = json("data.json")
#let ink = rgb("#241d16")
#let pencil = rgb("#6b5b45")
#let accent = rgb("#8a2a19")
#let hairline = 0.4pt + pencil

#let small(body) = text(size: 0.85em, tracking: 0.05em, smallcaps(body))
#let caption(body) = text(fill: pencil, small(body))

#let book(title: "", margin: 16mm, size: 10pt, numbered: true, body) = {
  set document(title: title)
  set page(
    paper: sys.inputs.at("paper", default: "a4"),
    margin: margin,
    footer: if numbered { context caption[#title #h(1fr) #counter(page).display()] },
  )
  set text(font: "Libertinus Serif", size: size, fill: ink, number-width: "tabular")
  set par(leading: 0.55em, spacing: 0.7em)
  set table(stroke: (_, _) => (bottom: hairline), inset: (x: 4pt, y: 3.5pt))
  show heading: set text(fill: accent, weight: "regular")
  show heading: smallcaps
  body
}
