defaults:
  - _self_
  - model: small
  - data: digits
  - optional local: mine
  - shared
  - experiment: null

width: 3
rate: 1e-3
model:
  depth: 9
