<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="pourtrait test" tests="1" failures="1" errors="0" time="0.004">
  <testsuite name="pourtrait test" tests="1" failures="1" errors="0" time="0.004">
    <testcase classname="pourtrait test" name="old" time="0.004">
      <failure message="old: the simulation changed, first at frame 0 (0 s)">old/0000.png: 112 pixels differ by up to 152 levels: (6, 3) was #2a3163ff and is #6ac9f7ff
old/0001.png: the golden is missing
old/0002.png: the size changed from 8x8 to 16x16
old: the simulation changed, first at frame 0 (0 s)
old: the goldens were stored with no options, and this run has --set c.fill=90%
</failure>
    </testcase>
  </testsuite>
</testsuites>
