# The energy of each particle, from two of the six fields in an array of structs.
name: uncoalesced-structs-flawed
source: flawed.cl
values: { n: 2**24 }
global: [n]
local: [256]
args:
  particles: { type: float, shape: [n, 6], fill: random }
  energy: { shape: [n] }
expect:
  energy: 0.5 * particles[i, 0] * particles[i, 3]**2
