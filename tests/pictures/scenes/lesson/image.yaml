# A picture, turned.
include: ../_small.yaml
objects:
  - {type: image, file: ../_art.svg, size: [auto, 80%], angle: 20}
