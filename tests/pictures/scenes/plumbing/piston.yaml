# A load on one arm lifts the liquid in the other.
include: ../_small.yaml
duration: 0.5s
style: toon
objects:
  - {type: vessel, shape: u-tube, fill: 55%}
  - {type: piston, at: [-4.8, 11], load: 0.3N}
