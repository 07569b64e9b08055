# A tap feeds a pipe, which fills a cup of layers.
include: ../_small.yaml
duration: 0.7s
particles: {spacing: 0.3}
objects:
  - {type: pipe, points: [[-8, 16], [-8, 10], [0, 8], [0, 6]], width: 2.5}
  - {type: vessel, shape: bowl, at: [0, 0]}
  - {type: tap, at: [-8, 17], rate: 200, particles: true}
