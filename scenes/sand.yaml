# Sand runs out of a hopper, parts on a peg, and heaps up.
duration: 3s
speed: 0.5
particles: {spacing: 0.2}
background: {radial: ["#4b2c52", "#1a0f22"]}
objects:
  - {type: blob, liquid: sand, shape: [[-13, 8], [-13, 4], [-1.8, -8], [1.8, -8], [13, 4], [13, 8]], at: [0, 27]}
  - {type: wall, points: [[-13.4, 36], [-13.4, 31], [-2, 18.6]], thickness: 0.8}
  - {type: wall, points: [[13.4, 36], [13.4, 31], [2, 18.6]], thickness: 0.8}
  - {type: wall, points: [[-3.5, 10.5], [0, 14], [3.5, 10.5]], thickness: 0.8}
  - {type: wall, points: [[-28, 4], [-28, 0], [28, 0], [28, 4]], thickness: 0.8}
