# Level surfaces, and an uneven split.
include: ../_small.yaml
duration: 2s
physics: ideal
objects:
  - {type: tower, name: tower, rows: 3, split: 70%}
  - {type: tap, over: tower, rate: 2 glasses/s}
