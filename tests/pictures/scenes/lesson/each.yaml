# A label on each glass of a tower.
include: ../_small.yaml
duration: 1s
physics: ideal
objects:
  - {type: tower, name: tower, rows: 2}
  - {type: tap, over: tower, rate: 2 glasses/s}
  - {type: text, each: tower, size: 12px, outline: black, text: "{fill:.0%}"}
