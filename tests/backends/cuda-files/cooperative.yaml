source: program.cu
kernel: mirror
defines: { WRONG: [0, 1] }
grid: [8]
block: [64]
args: { x: { shape: [512] }, middle: { shape: [512], use: scratch }, y: { shape: [512] } }
expect: { y: 'x[511 - i]' }
