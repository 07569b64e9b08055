# A head that grows under a tap, one that runs over, and coffee's crema.
include: ../_small.yaml
duration: 0.6s
camera: {pitch: 15, at: [0, 9], height: 25}
objects:
  - {type: vessel, name: pint, shape: pint, at: [-11, 0], fill: {liquid: beer, amount: 45%}}
  - {type: tap, over: pint, liquid: beer, rate: 80}
  - {type: vessel, shape: pint, fill: {liquid: beer, amount: 99%}}
  - {type: vessel, shape: highball, at: [10, 0], style: toon, fill: {liquid: coffee, amount: 70%}}
