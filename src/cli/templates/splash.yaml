# Particle liquid: a tap, a ramp and a tank with a floating crate.
#
#   pourtrait preview splash.yaml -o out/splash.png
#   pourtrait render splash.yaml -o out/splash.mp4
#
duration: 4s
particles: {spacing: 0.4}   # in cm; half the spacing is four times the particles

objects:
  # For a level drawn in an editor: {type: wall, shape: level.svg}
  - {type: wall, name: tank, points: [[-25, 22], [-25, 0], [25, 0], [25, 22]]}
  - {type: wall, name: ramp, points: [[-24, 32], [-23, 27], [-9, 21]]}
  - {type: blob, shape: box, size: [49, 7], at: [0, 4], liquid: water}
  - {type: body, name: crate, size: [8, 5], at: [10, 16], angle: 20, material: wood}
  - type: tap
    at: [-18, 33]
    particles: true
    liquid: oil             # or honey, lava, slime, sand, jelly, any colour...
    rate: 0.4 l/s
    to: 2.5s
