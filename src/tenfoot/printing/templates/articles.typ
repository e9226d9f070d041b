// A rule, as the rulebook and the reference sheet both set it.
#import "style.typ": accent, caption, hairline, ink, pencil

#let tint = rgb("#f3ecdd")

#let breaking(body) = {
  show regex("\S{28,}"): word => word.text.clusters().chunks(8).map(array.join).join(sym.zws)
  body
}

#let tabulated(it) = {
  set text(size: 0.9em, number-type: "lining", hyphenate: false)
  set par(justify: false, leading: 0.4em)
  let widest = range(it.head.len()).map(at => calc.max(..it.rows.map(row => row.at(at).clusters().len()), 0))
  let most = calc.max(..widest)
  let wide = widest.position(width => width == most)
  let is-matrix = most < 7 and widest.len() > 3 and it.head.all(head => head.len() < 7)
  block(above: 1em, below: 0.4em, sticky: true, emph(it.title))
  block(above: 0pt, below: 1em, breakable: it.rows.len() > 10 or widest.sum() > 120, table(
    // Columns of words share the width. Left to size themselves, they would squeeze the widest to nothing.
    columns: widest.enumerate().map(((at, width)) => {
      if is-matrix { 1fr }
      else if at == wide or width > 12 { calc.clamp(width, 1, if most > 150 { 60 } else { 36 }) * 1fr }
      else { auto }
    }),
    align: (x, _) => if is-matrix or (widest.at(x) < 7 and x != wide) { center } else { left },
    inset: (x: 0.35em, y: 0.32em),
    stroke: (_, y) => if y == 0 { (top: 0.8pt + ink, bottom: hairline) },
    fill: (_, y) => if y > 0 and calc.even(y) { tint },
    table.header(..it.head.map(smallcaps)),
    ..it.rows.flatten(),
    table.hline(stroke: 0.8pt + ink),
  ))
}

#let note(label, body) = pad(left: 0.9em, text(size: 0.92em, fill: pencil)[#smallcaps(label): #emph(body)])

#let article(it, brief: false) = {
  block(above: 1.35em, below: 0.55em, sticky: true, {
    set par(justify: false)
    text(size: 1.1em, weight: "bold", fill: if it.off { pencil } else if brief { accent } else { ink }, it.title)
    if it.tags.len() > 0 [ #h(1fr) #box(caption(it.tags.join(" · ")))]
  })
  for change in it.changes {
    block(width: 100%, fill: tint, stroke: (left: 1.5pt + accent), inset: 0.5em, sticky: change.len() < 400)[
      #text(fill: accent, smallcaps[At this table.]) #change
    ]
  }
  for paragraph in it.text { par(text(fill: if it.off { pencil.lighten(20%) } else { ink }, paragraph)) }
  if not it.off {
    for paragraph in it.readings { note("Our reading", paragraph) }
    for paragraph in it.fillings { note("Filled in by Tenfoot", paragraph) }
    for (about, value) in it.options { note("Option", [#about #text(style: "normal", weight: "bold", value)]) }
  }
  for each in it.tables { tabulated(each) }
}

#let double-rule = block(width: 100%, height: 3pt, above: 0.6em, below: 0.6em, stroke: (top: 1.4pt + ink, bottom: hairline))
