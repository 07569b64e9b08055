# With no gravity, a field pulls two liquids into orbit, and they wind around a small planet.
duration: 4s
speed: 0.6
gravity: 0
camera: {at: [0, 0], height: 56}
particles: {spacing: 0.25}
liquids:
  water: {viscosity: 500, foam: 1, mixes: true}
  mint: {like: water, color: "#3df0b4"}
objects:
  - {type: field, shape: circle, size: [84, 84], pull: 300}
  - {type: wall, shape: circle, size: [16, 16], color: "#d9895b"}
  - {type: blob, liquid: water, shape: circle, size: [14, 14], at: [-28, 0], velocity: [0, 32]}
  - {type: blob, liquid: mint, shape: circle, size: [14, 14], at: [28, 0], velocity: [0, -32]}
