# A tap fills one basin after another, and the last overflows into a drain.
duration: 6s
particles: {spacing: 0.2}
liquids:
  water: {viscosity: 250, foam: 1}
objects:
  - {type: tap, at: [-31, 31], liquid: water, rate: 520, width: 1.7, to: 5s, particles: true}
  - {type: vessel, shape: bowl, size: [18, 7], at: [-29, 19], angle: -10, thickness: 0.6, particles: true}
  - {type: vessel, shape: bowl, size: [24, 8], at: [-11, 8], angle: -8, thickness: 0.6, particles: true}
  - {type: vessel, shape: bowl, size: [26, 8], at: [12, -2], angle: -7, thickness: 0.6, particles: true}
  - {type: drain, shape: box, size: [14, 2.4], at: [31, -3]}
