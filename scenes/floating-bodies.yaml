# Four things drop into a tank. Each sinks by its density: the ball hardly, the stone all the way.
duration: 4s
speed: 0.5
camera: {at: [0, 21], height: 48}
particles: {spacing: 0.32}
objects:
  - {type: body, name: crate, shape: box, size: [10, 10], at: [-24, 30], angle: 25, material: wood}
  - {type: body, name: ball, shape: circle, size: [9, 9], at: [-7, 38], material: plastic, density: 0.2}
  - {type: body, name: stone, shape: [[-3.5, -2], [1, -3], [4, -1], [3, 2], [-1, 3], [-3.8, 1]], at: [8, 40], material: stone}
  - {type: body, name: plank, shape: box, size: [16, 3], at: [25, 26], angle: -20, material: wood, density: 0.6}
  - {type: vessel, name: tank, shape: box, size: [76, 32], particles: true, thickness: 1.2, fill: 17cm}
