# Glass and shadow keep their alpha.
include: ../_small.yaml
background: transparent
objects:
  - {type: vessel, shape: cup, fill: 50%}
