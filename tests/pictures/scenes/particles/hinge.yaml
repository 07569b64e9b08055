# A jet turns a hinged body.
include: ../_small.yaml
duration: 0.4s
particles: {spacing: 0.3}
objects:
  - {type: body, size: [12, 1], hinge: true}
  - {type: tap, at: [4, 7], rate: 300, particles: true}
