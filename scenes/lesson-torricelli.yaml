# How fast does a tank drain through a hole? The measured depth, beside Torricelli's law.
size: 1920x1080
duration: 22s
background: {radial: ["#17485a", "#081c26"]}
vars: {depth: 'max(tank.height - 1, 0)', blue: "#4cc2ff"} # the hole is 1 cm up

timeline:
  - hold: 6s
  - {play: 0.5s, speed: 0.25}
  - hold: 8s
  - play: end
  - hold: 9s
  - {play: [0s, end], speed: 4}
  - hold: 5s

camera:
  height: 52
  at: {5s: [10, 9.8], 6.5s: {to: [31, 6], ease: in-out}}

objects:
  - {type: wall, shape: box, size: [13, 6.4], at: [-1, -3.8], color: "#24505f", style: flat}
  - {type: vessel, name: trough, shape: box, form: round, size: [27.4, 5.4], thickness: 0.4, at: [20, -6.6]}
  - {type: vessel, name: tank, shape: box, form: round, size: [14, 23], fill: 21cm, holes: [{at: [7, 1], width: 1.4}], enter: draw}

  - {type: arrow, kind: dimension, from: [-7, 1], to: tank.surface-left, along: y, offset: -2, text: $h$, size: 5%, color: $blue, show: 1s, enter: draw}
  - {type: arrow, kind: dimension, from: tank.left-lip, to: tank.right-lip, offset: 1.6, text: '{length:.0f cm}', show: [1s, 5s], enter: draw}
  - {type: arrow, from: [12, 7], to: tank.hole, text: a hole 14 mm wide, show: [1.5s, 5.5s], enter: draw}
  - type: text
    text: |
      [$h = {${depth}:.1f cm}$](${blue})
      [$v = {sqrt(2 * 981 * ${depth}) / 100:.2f}\;\mathrm{m/s}$](gold)
    at: [12, 15]
    anchor: left
    size: 5.2%
    line_spacing: 1.6
    show: 6s

  - {type: text, text: How fast does a tank drain?, size: 5.6%, bold: true, show: [0s, 41s], screen: {5s: [50%, 92%], 6.5s: {to: [75%, 89%], ease: in-out}}}
  - type: text
    text: |
      [**Torricelli’s law**](gold)
      Water leaves as fast as if it had fallen from the surface.

      $v = \sqrt{2gh}$
    screen: [76%, 55%]
    size: 4.8%
    width: 40%
    show: [8s, 15.5s]
    enter: draw
  - type: chart
    y:
      - {value: $depth, label: measured}
      - {formula: 20 - 1.981 * x, label: steady, color: "#ff7a93", show: 21s}
      - {formula: 'max(sqrt(20) - sqrt(981 / 2) * x / 100, 0)^2', label: Torricelli, color: gold, show: 42.5s}
    x_axis: {label: time $t$ (s), range: [0, 22]}
    y_axis: {label: depth $h$ (cm), range: [0, 20]}
    screen: [76.5%, 48%]
    size: [40%, 60%]
    show: 15.5s
    enter: draw
  - {type: text, text: '$h = \left(\sqrt{h_0} - \frac{a}{A}\sqrt{\frac{g}{2}}\;t\right)^2$', screen: [76.5%, 88.5%], size: 4.8%, color: gold, show: 41.5s, enter: draw}

captions:
  0s: Water stands 20 cm above a hole. How long will it take to drain?
  6s: The weight of the water above drives the jet.
  11s: The deeper the hole lies, the faster the water leaves.
  16s: Now follow the depth as time goes by.
  21s: At its first, steady pace the tank would drain in 10 seconds.
  26.5s: But as the level drops, the jet weakens.
  31.5s: The last few centimetres are the slowest.
  37s: 'It takes twice as long: just over 20 seconds.'
  41.5s: The law predicts a parabola, from the areas of hole $a$ and tank $A$.
  46.5s: Once more, four times as fast. The measured curve lies right on it.
  52s: A real, sharp-edged hole narrows its jet, and so drains more slowly.

clips:
  The question: {to: 6s}
  The jet: {from: 6s, to: 16s}
  Measuring: {from: 16s, to: 41.5s}
  The law: {from: 41.5s}
