# Streams cling to the glasses.
include: ../_small.yaml
duration: 2.2s
objects:
  - {type: tower, name: tower, rows: 3}
  - {type: tap, over: tower, liquid: champagne, rate: 2 glasses/s}
