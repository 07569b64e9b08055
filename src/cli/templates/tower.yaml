# A champagne tower under a tap.
#
#   pourtrait render tower.yaml -o out/tower.mp4
#   pourtrait trace tower.yaml --csv --at 2,4,6,8
#
camera: {pitch: 12}         # from above; 0 is from the side

objects:
  - type: tower
    name: glasses           # its glasses are glasses.ROW.COLUMN, from glasses.0.0 at the top
    rows: 4
    glass: {shape: coupe}   # any keys of a vessel
    split: 50%              # the share of each overflow that goes left
  - type: tap
    over: glasses
    liquid: champagne
    rate: 1 glass/s
    from: 0.3s
    amount: 7 glasses       # the scene ends a second after the tap does
