defaults:
  - small
  - _self_

shape: [8, "${data.size}"]
