{size: 16x16, duration: 0.3, fps: 10, objects: [{type: vessel, name: c, fill: 50%}]}
