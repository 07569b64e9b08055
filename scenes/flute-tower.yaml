# A tower of flutes with an uneven split: 65 % of each overflow goes left.
size: 720x1080
liquids:
  rose: {like: champagne, color: "#ff8fb0"}
objects:
  - {type: tower, name: tower, rows: 4, split: 65%, glass: {shape: flute, size: [5.5, 9]}}
  - {type: tap, over: tower, liquid: rose, rate: 1.2 glasses/s, from: 0.3s, amount: 6 glasses}
