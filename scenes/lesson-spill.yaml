# At what angle does a cup spill? The water is a trapezoid, then a triangle, and then it leaves.
size: 1920x1080
physics: ideal

timeline:
  - hold: 6s
  - {play: 3s, speed: 0.75}
  - hold: 4s
  - {play: 5s, speed: 0.5} # the critical angle
  - hold: 7s
  - {play: 6s, speed: 0.25} # the lip
  - hold: 8s
  - {play: 9s, speed: 0.75}
  - play: [0s, 9s]
  - hold: 4s

camera:
  height: 28
  at: {5.2s: [0, 3.6], 6.7s: {to: [6.2, 2.4], ease: in-out}}

objects:
  - {type: wall, shape: box, size: [10, 5.2], at: [1.6, -2.9], color: "#39427e", style: flat}
  - {type: vessel, name: jar, shape: box, size: [7, 3.6], at: [-13.4, -5.3], show: 35s}
  - {type: vessel, name: cup, shape: box, size: [6, 10], fill: 4cm, pivot: [-3, 0], enter: draw,
     angle: {0s: 0, 3s: 30, 5s: 53.1301, 6s: 64.3589, 8s: 80}}
  - {type: text, text: '[$\theta = {cup.angle:.1f deg}$](gold)', at: [1.6, -1.9], size: 5.4%}
  - {type: text, text: '$V = {cup.volume:.0f ml}$', at: [1.6, -3.9], size: 5.4%}

  - {from: cup.left-lip, to: cup.right-lip, offset: 1.1, text: '$W = {length:.0f cm}$', show: [1s, 6s], <<: &ruler {type: arrow, kind: dimension, enter: draw}}
  - {from: [-3, 0], to: cup.left-lip, offset: 1.3, text: '$H = {length:.0f cm}$', show: [1.5s, 6s], <<: *ruler}
  - {from: [3, 0], to: cup.surface-right, offset: -1.3, text: '$h = {length:.0f cm}$', show: [2s, 6s], <<: *ruler}
  - {from: [-3, 0], to: cup.surface-left, offset: 1.3, text: '{length:.1f cm}', show: [7s, 25s], <<: *ruler}
  - {from: {object: cup, point: [3, 0]}, to: cup.surface-right, offset: -1.3, text: '{length:.1f cm}', show: [7s, 17.5s], <<: *ruler}
  - {type: arrow, kind: angle, at: [-3, 0], angles: [0, cup.angle], radius: 3.4, color: gold, show: 6s}

  - {type: text, text: When does a cup spill?, size: 6%, bold: true, screen: {5.2s: [50%, 92%], 6.7s: {to: [75%, 89%], ease: in-out}}}
  - show: [8s, 17.5s]
    <<: &step {type: text, screen: [76%, 50%], size: 4.8%, width: 34%, enter: draw}
    text: |
      [**1. A trapezoid**](gold)
      One side gains what the other loses.

      $h \pm \frac{W}{2} \tan\theta$
  - show: [18s, 25s]
    <<: *step
    text: |
      [**2. The critical angle**](gold)
      The short side shrinks to nothing.

      $\theta = \arctan\frac{2h}{W} = 53.1^\circ$
  - show: [25.5s, 40.8s]
    <<: *step
    text: |
      [**3. A triangle**](gold)
      At the lip, its area is $Wh$.

      $\frac{H^2}{2\tan\theta} = Wh$

      $\theta = \arctan\frac{H^2}{2Wh} = 64.4^\circ$
  - type: chart
    x: cup.angle
    y:
      - {value: cup.volume, label: in the cup}
      - {formula: '5 * (10 - min(3 * tan(x), 5)) * min(6, 10 / tan(x))', label: room below the lip}
    x_axis: {label: 'tilt $\theta$', range: [0, 90], step: 15}
    y_axis: {label: volume (ml), range: [0, 300], step: 60}
    screen: [75%, 49.5%]
    size: [42%, 62%]
    show: 41s
    enter: draw

captions:
  0s: A cup holds 120 ml of water. How far can it tip?
  6s: The cup turns, but the surface stays level.
  10s: No water is lost, so the two sides always add up to 8 cm.
  14s: Tip it further, and the surface slides down towards the corner.
  18s: At 53.1° it gets there. This is the critical angle.
  25s: From here on the water is a triangle, creeping along the wall.
  29s: At 64.4° its tip reaches the lip.
  37s: Any further, and the cup spills.
  41s: Once more. The room below the lip shrinks as the cup turns.
  47s: The spill starts where that room falls to 120 ml.

clips:
  The question: {to: 6s}
  A trapezoid: {from: 6s, to: 18s}
  The critical angle: {from: 18s, to: 25s}
  A triangle: {from: 25s, to: 41s}
  Replay: {from: 41s}
