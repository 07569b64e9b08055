# A line icon as a picture, as a vessel and as a wall.
include: ../_small.yaml
objects:
  - {type: image, file: ../_icon.svg, at: [-11, 6], size: [auto, 13], color: orange}
  - {type: vessel, shape: ../_icon.svg, size: [auto, 8], fill: 70%}
  - {type: wall, shape: ../_icon.svg, size: [auto, 12], at: [11, 0]}
