# Honey heaps where it lands.
include: ../_small.yaml
duration: 0.8s
objects:
  - {type: vessel, name: bowl, shape: bowl, liquid: honey, fill: 30%}
  - {type: tap, over: bowl, liquid: honey, rate: 30}
