# yaml-language-server: $schema=../../schema/experiment.schema.json
name: spaces
description: A template that writes one function for global, local and constant pointers.
source: spaces.cl.mako
values: { n: 2**18, taps: 8, group: 256, signal: [global, local] }
global: [n]
local: [group]
args:
  x: { shape: [n + taps], fill: random }
  weights: { shape: [taps], fill: i + 1 }
  y: { shape: [n] }
expect:
  y:
    value: sum(x[i + k] * weights[k] for k in range(taps)) / sum(weights[k] ** 2 for k in range(taps))
    atol: 1e-6
flops: 4 * taps * n
