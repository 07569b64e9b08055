# The plain shapes, and the bucket.
include: ../_small.yaml
objects:
  - {type: vessel, shape: box, size: [10, 8], fill: 60%}
  - {type: vessel, shape: bowl, at: [0, 11], fill: 60%}
  - {type: vessel, shape: circle, at: [12, 11], fill: 60%}
  - {type: vessel, shape: bucket, size: [9, 8], at: [12, 0], fill: 60%}
