# Water from a flume fills the buckets of a hinged wheel, and its weight turns the wheel.
duration: 5s
speed: 0.6
particles: {spacing: 0.28}
liquids:
  water: {viscosity: 200, foam: 1}
objects:
  - {type: tap, at: [-32, 46], velocity: [40, -60], liquid: water, rate: 600, particles: true}
  - {type: wall, points: [[-37, 44], [-36, 39], [-7, 38]], thickness: 1}
  - {type: body, name: wheel, shape: art/wheel.svg, size: [32, 32], at: [0, 19.5], density: 2, hinge: true}
  - {type: blob, shape: box, size: [62, 8], at: [3, 4.5], liquid: water}
  - {type: wall, points: [[34.5, 22], [34.5, 0], [-28.5, 0], [-28.5, 8.5]], thickness: 1}
  - {type: drain, shape: box, size: [16, 2.4], at: [-37.5, 0.7]}
