source: device.cu
kernel: maths::twice(const ${T} *, ${T} *)
defines: { WRONG: [0, 1] }
values: { T: [float, real] }
roles: { T: problem }
grid: [4]
block: [64]
args: { x: { shape: [256] }, y: { shape: [256] } }
expect: { y: '2 * x[i]' }
