source: program.cu
kernel: axpy<${T}>
defines: { WRONG: [0, 1] }
values: { T: [half, __nv_bfloat16, __nv_fp8_e4m3, __nv_fp8_e5m2], a: 0.75 }
roles: { T: problem }
grid: [64]
block: [64]
args: { x: { shape: [4096] }, y: { shape: [4096], fill: { uniform: [0.5, 2] } }, z: { shape: [4096] } }
expect: { z: 'a * x[i] + y[i]' }
