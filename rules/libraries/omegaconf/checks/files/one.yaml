a:
  b: 4
  c: ${a.b}
  d: ${.b}
  name: run_${a.b}
sizes: [1, 2]
