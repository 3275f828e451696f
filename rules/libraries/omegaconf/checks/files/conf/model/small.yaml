defaults:
  - head: plain
  - /data@source: letters

_target_: numpy.zeros
shape: [2, "${width}"]
depth: 2
