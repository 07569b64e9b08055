# The three simulations in one world: a pour, a tower and particles.
size: 1680x640
duration: 5s
particles: {spacing: 0.25}
camera: {at: [0, 22], height: 60, pitch: 14}
liquids:
  water: {viscosity: 170, foam: 1}  # thicker than real water, for a calm pour
objects:
  - &bottle
    type: vessel
    name: left
    shape: bottle
    size: [8, 27]
    at: [-69, 0]
    fill:
      - {liquid: "#ffc53d", amount: 20%}
      - {liquid: "#2fd673", amount: 20%}
      - {liquid: "#a259e6", amount: 20%}
      - {liquid: "#2f9bff", amount: 20%}
  - {<<: *bottle, name: middle, at: [-57.5, 0], fill: [{liquid: "#2f9bff", amount: 20%}, {liquid: "#ff4d6d", amount: 20%}]}
  - {<<: *bottle, name: next, at: [-46, 0], fill: [{liquid: "#2fd673", amount: 20%}, {liquid: "#ffc53d", amount: 20%}]}
  - <<: *bottle
    name: right
    at: [-34.5, 0]
    fill: [{liquid: "#a259e6", amount: 20%}, {liquid: "#2fd673", amount: 20%}, {liquid: "#ff4d6d", amount: 40%}]

  - {type: tower, name: tower, rows: 4, at: [-4, -0.5], glass: {shape: coupe}}
  - {type: tap, over: tower, liquid: champagne, rate: 2.55 glasses/s, amount: 9.5 glasses}
  - {type: text, each: tower.3, text: "{fill:.0%}", side: bottom, size: 2.2, bold: true, color: "#ffe9b0"}

  - {type: tap, at: [27, 41], liquid: water, rate: 620, width: 2.4, from: 1.8s, to: 4.2s, particles: true}
  - {type: wall, points: [[23, 38], [23, 33], [41, 28]], thickness: 1.2}
  - {type: body, name: crate, shape: box, size: [7, 6], at: [38, 7], material: wood, density: 0.4}
  - {type: vessel, name: tub, shape: box, size: [46, 21], at: [51, 0.4], particles: true, thickness: 1, fill: 6cm}
actions:
  - {time: 2s, pour: right, into: middle, flow: 1.6s}
