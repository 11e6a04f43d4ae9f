// The pages of a book. All text comes from the data, as strings.
#let data = json(bytes(sys.inputs.data))
#let accent = rgb(data.accent)
#let grey = luma(40%)
#let direction(right-to-left) = if right-to-left { rtl } else { ltr }
#let (serif, sans) = data.fonts.map(stack => stack.map(((name, avoided)) => {
  if avoided == "" { name } else { (name: name, covers: regex("[^" + avoided + "]")) }
}))
#let (inside, outside, top-margin, bottom-margin) = data.margins.map(size => size * 1mm)
#let leading = if data.tall { 0.46em } else if data.spaced { 0.3em } else { 0.24em }

#set page(
  width: data.paper.at(0) * 1mm,
  height: data.paper.at(1) * 1mm,
  margin: (inside: inside, outside: outside, top: top-margin, bottom: bottom-margin),
  // A part that begins on an even page has its margins the other way round.
  binding: if calc.odd(data.page) == data.bound_right { right } else { left },
  fill: none,
)
#set text(
  font: if data.sans { sans } else { serif },
  size: data.size * 1pt,
  lang: "und",
  dir: direction(data.rtl),
  top-edge: 0.78em,
  bottom-edge: -0.22em,
)

#let looks = data.looks.map(look => {
  let settings = (lang: look.language)
  let stack = if look.sans { sans } else { serif }
  if look.family != "" { settings.font = (look.family, ..stack) } else if look.sans != data.sans { settings.font = stack }
  if look.bold { settings.weight = "bold" }
  if look.italic { settings.style = "italic" }
  if look.colour != "" { settings.fill = rgb(look.colour) }
  if look.unbroken { settings.hyphenate = false }
  let size = look.size * if look.raised { 0.68 } else { 1 }
  if size != 1 {
    // Larger type keeps to the same lines.
    settings += (size: size * 1em, top-edge: 0.78 * data.size * 1pt, bottom-edge: -0.22 * data.size * 1pt)
  }
  if look.raised { settings += (baseline: -0.5em, top-edge: 0.5em) }
  if look.caps { body => text(..settings, smallcaps(body)) } else { text.with(..settings) }
})

// Each item's own address must differ from the last one's, hence the count.
#let runs(list, count) = for run in list {
  let body = looks.at(run.at(0))(run.at(1))
  if run.len() == 2 { body } else if run.at(2) == "item:" { link("item:-" + str(count), body) } else { link(run.at(2), body) }
}

#let entries() = {
  set columns(gutter: data.gutter * 1mm)
  set page(columns: data.columns, background: context {
    let wide-first = calc.odd(data.page + here().page() - 1) != data.bound_right
    let start = if wide-first { inside } else { outside }
    let step = (page.width - inside - outside + data.gutter * 1mm) / data.columns
    let down = top-margin + if data.title != "" and here().page() == 1 { 24mm } else { 0mm }
    for column in range(1, data.columns) {
      place(top + left, dx: start + column * step - data.gutter * 0.5mm, dy: down, line(
        angle: 90deg, length: page.height - down - bottom-margin, stroke: 0.25pt + luma(70%),
      ))
    }
  })
  let between = leading + if data.index { 0em } else if data.spaced { 0.5em } else { 0.14em }
  set par(
    leading: leading,
    spacing: between,
    hanging-indent: 0.9em,
    justify: data.justified and not data.index and not data.rtl,
    justification-limits: (spacing: (min: 75%, max: 140%), tracking: (min: -0.01em, max: 0.015em)),
  )
  set text(hyphenate: not data.rtl and not data.index, costs: (runt: 0%))
  if data.title != "" {
    place(top + center, float: true, scope: "parent", clearance: 0mm, block(
      height: 24mm, inset: (top: 6mm), text(size: 2.2em, fill: accent, data.title),
    ))
  }
  for (count, (letter, blocks)) in data.items.enumerate() {
    if letter != "" {
      block(width: 100%, sticky: true, breakable: false, above: 2em, below: 0.9em, {
        link("heading:", box(width: 100%, inset: (bottom: if data.tall { 0.9em } else { 0.45em }), stroke: (bottom: 0.6pt + accent),
          align(center, text(size: 2.1em, weight: "bold", fill: accent, letter)),
        ))
      })
    }
    for (kind, detail, list) in blocks {
      if kind == "entry" {
        par(runs(list, count))
      } else if kind == "picture" {
        block(width: 100%, breakable: false, above: 0.7em, below: 0.9em, align(center, {
          set par(justify: false, hanging-indent: 0em, spacing: 0.4em)
          image("/" + detail.at(0), width: detail.at(1) * 1mm, height: detail.at(2) * 1mm)
          par(runs(list, count))
        }))
      } else {
        let indent = detail * 0.9em
        let above = leading + if kind == "subentry" { 0.15em } else { 0em }
        let inset = if data.rtl { (right: indent) } else { (left: indent) }
        block(width: 100%, above: above, inset: inset, par(
          hanging-indent: if kind == "more" { 0em } else { 0.9em },
          runs(list, count),
        ))
      }
    }
  }
}

#let heads() = for (number, (first, last, right-to-left)) in data.heads.enumerate(start: 1) {
  let word(body) = text(weight: "bold", size: 1.1em, fill: accent, body)
  page(place(top, dy: -9mm, block(width: 100%, height: 6mm, stroke: (bottom: 0.5pt + grey), inset: (bottom: 2mm), {
    let (leftmost, rightmost) = if right-to-left { (last, first) } else { (first, last) }
    let way = direction(right-to-left)
    place(bottom + left, text(dir: way, word(leftmost)))
    place(bottom + center, str(number))
    place(bottom + right, text(dir: way, word(rightmost)))
  })))
}

#let hex(string) = array(bytes(string)).map(byte => str(byte + 256, base: 16).slice(1)).join()
#let title(string) = block(sticky: true, above: 2em, below: 1.1em, width: 100%, {
  link("heading:" + hex(string), text(size: 1.5em, fill: accent, string))
})
#let lines(list, headings: false) = for (string, right-to-left, is-heading) in list {
  set text(dir: direction(right-to-left))
  if is-heading and headings { title(string) } else { par(string) }
}

#let front() = {
  set text(size: calc.max(data.size, 10) * 1pt)
  set par(leading: leading + 0.2em, spacing: 1em)
  page(align(center, {
    v(1fr)
    text(size: data.paper.at(0) / 6.2 * 1pt, weight: "bold", fill: accent, lines(data.title))
    v(4mm)
    line(length: 30%, stroke: 0.6pt + accent)
    v(4mm)
    text(size: 1.5em, lines(data.subtitle))
    v(14mm)
    text(size: 1.25em, lines(data.authors))
    v(2fr)
  }))
  page(align(bottom, text(size: 0.85em, lines(data.imprint))))
  set page(numbering: "i")
  if data.contents.len() > 0 {
    title(data.words.at(0))
    for (name, number) in data.contents {
      par(name + " " + box(width: 1fr, repeat(gap: 0.3em, ".")) + " " + number)
    }
  }
  {
    set par(justify: true)
    lines(data.introduction, headings: true)
  }
  if data.abbreviations.len() > 0 {
    title(data.words.at(1))
    let half = calc.ceil(data.abbreviations.len() / 2)
    let cells = range(half).map(row => {
      (row, row + half).map(at => data.abbreviations.at(at, default: ("", ""))).map(((short, full)) => (emph(short), full))
    })
    grid(columns: (auto, 1fr, auto, 1fr), column-gutter: 1.2em, row-gutter: 0.5em, ..cells.flatten())
  }
  pagebreak(weak: true, to: "odd")
}

#(entries: entries, heads: heads, front: front).at(data.part)()
