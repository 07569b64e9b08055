# From above, in each style.
include: ../_small.yaml
camera: {pitch: 30}
pixel_size: 2
objects:
  - &mug {type: vessel, shape: mug, size: [6, 7], style: flat, fill: [{liquid: gold, amount: 30%}, {liquid: crimson, amount: 30%}]}
  - {<<: *mug, at: [11, 0], style: toon, angle: 20}
  - {<<: *mug, at: [22, 0], style: pixel}
  - {<<: *mug, at: [0, 13], style: {like: diagram, marks: false}}
  - {<<: *mug, at: [11, 13], style: debug}
  - {<<: *mug, at: [22, 13], style: glass, form: slab}
