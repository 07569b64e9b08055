# A boat's hollow is dry, but for what a tap has put in it.
include: ../_small.yaml
duration: 0.8s
style: toon
camera: {at: [0, 6], height: 16}
objects:
  - {type: vessel, shape: box, size: [18, 10], fill: 5cm}
  - {type: body, material: aluminium, at: [0, 6.5], shape: [[-6, 5], [-5, 0], [5, 0], [6, 5], [5.6, 5], [4.7, 0.4], [-4.7, 0.4], [-5.6, 5]]}
  - {type: tap, at: [0, 12], rate: 100, amount: 40}
