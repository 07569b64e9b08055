# A thin stream, an ooze and a fan, and dye on the stream.
size: 320x200
duration: 0.2s
camera: {at: [0, -3], height: 10}
particles: {spacing: 0.08}
objects:
  - {type: tap, at: [-5, 0], liquid: milk, rate: 45, width: 0.6, particles: true}
  - {type: tap, at: [-2, 0], liquid: honey, rate: 22, width: 1, particles: true}
  - {type: tap, at: [3.5, 0], rate: 60, velocity: [0, -60], spread: 70, particles: true}
  - {type: field, at: [-5, -4], size: [1, 1], dye: red, visible: false}
