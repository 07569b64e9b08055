# Why do the outer glasses of a champagne tower stay empty? docs/teachers.md builds this in steps.
size: 1920x1080
physics: ideal
background: {radial: ["#352545", "#150e1d"]}
vars: {poured: ledger.supplied / tower.0.0.capacity, pink: "#ff7a93"}

timeline:
  - hold: 5s
  - {play: 3s, speed: 0.5}
  - hold: 5s
  - {play: 15s, speed: 0.8}
  - hold: 11s
  - {play: 32s, speed: 2}
  - hold: 5.5s

camera:
  height: 79
  at: {4s: [0, 26], 5.5s: {to: [29.5, 26], ease: in-out}}

objects:
  - {type: tower, name: tower, rows: 5, glass: {shape: coupe, size: [10, 5]}, enter: draw, transition: 2s}
  - {type: tap, over: tower, liquid: champagne, rate: 1 glasses/s, amount: 31 glasses, show: 4.5s}
  - {type: vessel, shape: box, form: round, size: [57, 2.2], thickness: 0.3, enter: fade}

  - {type: text, text: Will every glass fill?, screen: top, size: 6.5%, bold: true, show: [0s, 4.3s]}
  - {type: text, each: tower, text: "{fill:.0%}", size: 2.4, bold: true, show: 5s}
  - {type: text, text: "[{${poured}:.1f}](gold) glasses poured", screen: [75%, 89%], size: 6%, bold: true, show: 5.5s}
  - type: text
    text: |
      A full glass splits its overflow:

      $\textcolor{gold}{\frac12}$ to the left, $\textcolor{gold}{\frac12}$ to the right
    screen: [75%, 52%]
    size: 4.6%
    show: [7s, 15.8s]
    enter: draw

  - type: chart
    title: The bottom row
    x: $poured
    y:
      - {value: tower.4.2.fill, label: middle}
      - {value: tower.4.1.fill, label: next to it}
      - {value: tower.4.0.fill, label: corner}
    x_axis: {label: glasses poured, range: [0, 32], step: 5}
    y_axis: {label: how full, range: [0, 100%], step: 25%}
    screen: [75%, 49.5%]
    size: [42%, 62%]
    show: 16s
    enter: draw

  - {type: arrow, from: [-24.5, 23], to: tower.4.0.mouth, text: empty!, <<: &note {color: $pink, show: [31s, 36s], enter: draw}}
  - {type: arrow, from: [24.5, 23], to: tower.4.4.mouth, text: empty!, <<: *note}
  - {type: text, follow: tower.1.0, text: $\frac12$, show: 36.5s, <<: &share {side: left, offset: [-1, 2], color: $pink}}
  - {type: text, follow: tower.2.0, text: $\frac14$, show: 37.2s, <<: *share}
  - {type: text, follow: tower.3.0, text: $\frac18$, show: 37.9s, <<: *share}
  - {type: text, follow: tower.4.0, text: '$\frac1{16}$', show: 38.6s, <<: *share}

captions:
  0s: Fifteen glasses, and just enough champagne to fill them.
  5s: The top glass fills first, and then it overflows.
  11s: Three glasses poured, and three are full. So far, so fair.
  16s: But inner glasses are fed from two sides, and outer ones from one.
  23s: So the middle of each row fills long before its ends.
  31s: All fifteen are poured, and the corners have not had a drop.
  36s: Down the edge, each glass gets half the flow of the one above.
  42s: Keep pouring. Most of it now ends up in the tray.
  50s: The edge needs $1 + 2 + 4 + 8 + 16 = 31$ glasses to fill.

clips:
  The question: {to: 5s}
  Half to each side: {from: 5s, to: 16s}
  The middle wins: {from: 16s, to: 31s}
  Filling the corners: {from: 31s}
