# For a teacher: a short lesson with live numbers, a formula, a chart, a pause and captions.
#
#   pourtrait preview teacher.yaml -o out/lesson.png
#   pourtrait render teacher.yaml -o out/lesson.mp4
#   pourtrait trace teacher.yaml --csv --at 1,2,3
#
physics: ideal              # level surfaces, as in a textbook
background: "#14213d"
duration: 8s                # of the simulation

objects:
  - {type: vessel, name: glass, shape: martini}   # an exact cone
  - {type: tap, over: glass, rate: 1/8 glass/s}

  # Braces hold a live value, which is the number in the trace. Text with braces needs quotes.
  - {type: text, text: "**When is a cone half full?**", screen: top, size: 6%}
  - type: text
    text: "{glass.fill:.1%} full"
    follow: glass
    side: left
  - type: chart
    title: '$h \propto \sqrt[3]{V}$'   # TeX; single quotes keep its backslashes
    x: glass.volume
    y: glass.height
    x_axis: {label: "volume (ml)"}
    y_axis: {label: "height (cm)"}

# The video's own clock. While it holds, the liquid freezes and the captions go on.
timeline:
  - {play: [0s, 1s], speed: 0.4}
  - {hold: 3s}
  - {play: [1s, 4s]}
  - {hold: 3s}
  - {play: [4s, 8s]}
  - {hold: 1s}

captions:
  0s: The tap runs at a steady rate.
  2.5s: At half the height, the cone is only an eighth full.
  5.5s: The wider it gets, the slower the level rises.
  8.5s: Half full is 79% of the way up.
  11.5s: The rest of the height holds the other half.
