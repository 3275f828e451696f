# @package _global_

defaults:
  - override /model: large
  - override /data: letters

width: 6
