# An odd width, frames that are equal, frames that are empty, and a name that tries every escape.
size: 65x48
fps: 12
duration: 2s
background: transparent
camera: {at: {1.6s: [0, 9], 1.8s: [90, 9]}, height: 24}
objects:
  - {type: vessel, name: a, shape: cup, at: [-5, 0], fill: [{liquid: champagne, amount: 30%}, {liquid: crimson, amount: 40%}]}
  - {type: vessel, name: b, shape: cup, at: [5, 0]}
actions: {time: 0.5s, pour: a, into: b, duration: 1s}
clips:
  idle: {to: 0.5s, loop: true}
  pour: {from: 0.5s, to: 1.5s}
  "a\"b'\\ </script></style> &amp; ]]> {x} #é水": {from: 1.5s, frames: 5}
