# Which points are near each other? A Python script makes the inputs and judges the outputs. It needs NumPy.
name: neighbours
source: neighbours.cl
script: neighbours.py
values: { n: 2048, radius: 12, capacity: 32 * n, group: [32, 128] }
global: [n]
local: [group]
args:
  counts: { shape: [n] }
  pairs: { shape: [capacity], fill: zeros }
  found: { shape: [1], fill: zeros }
