# Two colours blend in one layer.
include: ../_small.yaml
duration: 0.8s
liquids: {a: {color: red, mixes: true}, b: {color: yellow, mixes: true}}
objects:
  - {type: vessel, name: cup, shape: cup, fill: {liquid: a, amount: 30%}}
  - {type: tap, over: cup, liquid: b}
