# The energy of each particle, from an array for each field.
name: uncoalesced-structs-mended
source: mended.cl
values: { n: 2**24 }
global: [n]
local: [256]
args:
  mass: { shape: [n], fill: random }
  speed: { shape: [n], fill: random }
  energy: { shape: [n] }
expect:
  energy: 0.5 * mass[i] * speed[i]**2
