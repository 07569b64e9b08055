# Two bottles tip in the same way. The water is gone long before the honey.
duration: 8s
objects:
  - &bottle
    type: vessel
    name: water
    shape: bottle
    size: [5, 14]
    at: [-15, 0]
    pivot: right-lip
    fill: 75%
    vent: true # or the honey would wait for air to come in by the neck
    angle: {0s: -50, 1.6s: {to: -108, ease: in-out}}
  - {<<: *bottle, name: honey, at: [9, 0], liquid: honey}
  - {type: vessel, shape: bowl, size: [11, 5.5], at: [-9.5, -3]}
  - {type: vessel, shape: bowl, size: [11, 5.5], at: [11.5, -3]}
