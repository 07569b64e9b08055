# A sealed tank rocks about its middle, and the wave that it makes breaks against each end in turn.
duration: 6s
speed: 0.75
camera: {at: [0, 17], height: 60}
particles: {spacing: 0.3}
objects:
  - type: vessel
    name: tank
    shape: box
    size: [90, 34]
    closed: true
    particles: true
    pivot: center
    thickness: 1.2
    fill: 9cm
    angle:
      0s: 0
      0.6s: {to: 11, ease: in-out}
      1.65s: {to: -11, ease: in-out}
      2.7s: {to: 11, ease: in-out}
      3.75s: {to: -11, ease: in-out}
      4.8s: {to: 11, ease: in-out}
      5.6s: {to: 0, ease: in-out}
