# Lava shines.
include: ../_small.yaml
objects:
  - {type: vessel, shape: bowl, liquid: lava, fill: 75%}
