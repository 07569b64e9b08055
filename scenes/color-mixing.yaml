# Two paints run into a white one, swirl, and blend.
duration: 5s
speed: 0.6
camera: {at: [0, 12.5], height: 31}
particles: {spacing: 0.22}
liquids:
  base: {color: "#fff4fb", viscosity: 60, mixes: true}
  magenta: {like: base, color: "#ff1f8f"}
  cyan: {like: base, color: "#00a6ff"}
objects:
  - {type: vessel, shape: box, size: [46, 22], particles: true, thickness: 0.9, fill: {liquid: base, amount: 8cm}}
  - {type: tap, at: [-20, 24], velocity: [110, -20], liquid: magenta, rate: 400, width: 0.9, from: 0.2s, to: 2.6s, particles: true}
  - {type: tap, at: [18, 24], velocity: [-60, -40], liquid: cyan, rate: 400, width: 1.1, from: 0.5s, to: 2.9s, particles: true}
