source: device.cu
kernel: reverse<${T}, COUNT>
defines: { WRONG: [0, 1], COUNT: 12000 }
values: { T: [unsigned char, double] }
roles: { T: problem }
grid: [4]
block: [256]
shared: 8 * COUNT
args: { x: { shape: [4, COUNT] }, y: { shape: [4, COUNT] } }
expect: { y: 'x[i // COUNT, COUNT - 1 - i % COUNT]' }
