## A Mako template. It reads these names:
##
## space   where the kernel keeps its table: global, local or constant
## method  how one function comes to serve all three: template, private or generic
## call    inline, or noinline for a function that the compiler must really call
// Each work-item sums the polynomials of a table at its own point.
//
// LENGTH  coefficients in a polynomial, the highest first
// TABLE   coefficients in all

%if method == "generic":
#if __OPENCL_C_VERSION__ != 200 && !defined(__opencl_c_generic_address_space) && !defined(WEIR_CUDA)
#error unsupported: This compiler has no generic address space.
#endif
%endif

## The function is written once. A template stamps it out for each space. A pointer with no qualifier
## is private in OpenCL C 1.2, and generic from 2.0 on.
%for own in (["global", "local", "constant"] if method == "template" else [""]):
%if call == "inline":
static inline __attribute__((always_inline))
%else:
__attribute__((noinline))
%endif
%if own:
float horner_${own}(__${own} const float *coefficients, float x) {
%else:
float horner(const float *coefficients, float x) {
%endif
  float sum = 0;
  for (int k = 0; k < LENGTH; k++) sum = sum * x + coefficients[k];
  return sum;
}

%endfor
%if space == "local":
__kernel void polynomials(__global const float *source, __global const float *x, __global float *y) {
  // Told the alignment, a compiler can read four coefficients at once.
  __local float table[TABLE] __attribute__((aligned(16)));
  for (int k = get_local_id(0); k < TABLE; k += get_local_size(0)) table[k] = source[k];
  barrier(CLK_LOCAL_MEM_FENCE);
%else:
__kernel void polynomials(__${space} const float *table, __global const float *x, __global float *y) {
%endif
  const float point = x[get_global_id(0)];
  float total = 0;
  for (int first = 0; first < TABLE; first += LENGTH) {
%if method == "template":
    total += horner_${space}(table + first, point);
%elif method == "private":
    float copy[LENGTH];
    for (int k = 0; k < LENGTH; k++) copy[k] = table[first + k];
    total += horner(copy, point);
%else:
    total += horner(table + first, point);
%endif
  }
  y[get_global_id(0)] = total;
}
