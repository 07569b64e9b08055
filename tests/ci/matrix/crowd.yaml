# Enough particles, of every material, for the solver to share out its work among seven threads.
size: 320x180
duration: 0.15s
particles: {spacing: 0.5}
objects:
  - {type: wall, points: [[0, 60], [0, 0], [120, 0], [120, 60]]}
  - {type: blob, size: [50, 40], at: [25.5, 20.5], velocity: [150, 0]}
  - {type: blob, size: [12, 12], at: [60, 7], liquid: honey}
  - {type: blob, size: [12, 12], at: [76, 8], angle: 10, liquid: jelly}
  - {type: blob, size: [12, 20], at: [94, 11], liquid: sand}
  - {type: blob, shape: circle, size: [10, 10], at: [12, 47], velocity: [0, -100], liquid: oil}
  - {type: body, size: [12, 5], at: [35, 43], angle: 20, velocity: [0, -100]}
