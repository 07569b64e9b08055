# Both kinds of liquid, for each style and pass to draw.
include: _small.yaml
duration: 0.6s
background: null # the style's own
particles: {spacing: 0.4}
objects:
  - {type: vessel, name: cup, shape: cup, fill: [{liquid: tomato, amount: 30%}, {amount: 15%}]}
  - {type: tap, over: cup}
  - {type: wall, points: [[7, 9], [8, 0], [16, 0], [17, 9]], thickness: 0.6}
  - {type: blob, size: [4, 6], at: [11, 5]}
