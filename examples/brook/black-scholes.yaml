name: brook-black-scholes
description: Option prices in Brook, with a sub-kernel, float4, an iterator and two outputs.
source: black-scholes.br

values:
  n: 65536

args:
  rate: 0.05
  volatility: 0.2
  spot: { iter: [50, 150], shape: [n] }
  strike: { shape: [n], fill: 100 }
  years: { shape: [n], fill: 0.25 + 2 * random() }
  call: { shape: [n] }
  put: { shape: [n] }

bytes: 5 * 16 * n
