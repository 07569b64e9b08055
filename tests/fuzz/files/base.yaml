vars: {wide: 8}
liquids: {goo: {like: slime, color: teal}}
objects: [{type: wall, points: [[0, 0], [9, 0]]}]
