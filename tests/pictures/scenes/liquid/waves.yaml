# A level surface that rolls by itself.
include: ../_small.yaml
liquids: {potion: {color: crimson, waves: 0.8}}
objects:
  - {type: vessel, shape: circle, liquid: potion, fill: 50%}
