# Sprites for a water-sort game: pourtrait sheet scenes/tubes.yaml -o out/tubes.png --html
size: 256x256
duration: 2.4s
background: transparent
vars: {color: "#ff4d6d", base: "#2f9bff"}
liquids:
  top: {color: $color, bubbles: 0.5}
  bottom: {color: $base}
objects:
  - &tube
    type: vessel
    name: a
    shape: tube
    size: [3.6, 12]
    at: [-3.5, 0]
    fill: [{liquid: bottom, amount: 40%}, {liquid: top, amount: 35%}]
  - {<<: *tube, name: b, at: [3.5, 0], fill: {liquid: top, amount: 25%}}
actions:
  - {time: 1s, pour: a, into: b, lift: 0.16s, travel: 0.3s, flow: 0.54s, return: 0.4s}
clips:
  idle: {from: 0s, to: 1s, loop: true}
  pour: {from: 1s, to: 2.4s}
