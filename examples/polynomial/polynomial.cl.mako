## Horner's rule for the series of exp, written out with its coefficients as constants.
__kernel void series(__global const float *x, __global float *y) {
  const float t = x[get_global_id(0)];
  float sum = 0;
%for k in reversed(range(series.terms)):
  %if series.style == "fma":
  sum = fma(sum, t, ${1 / prod(range(1, k + 1))}f);
  %else:
  sum = sum * t + ${1 / prod(range(1, k + 1))}f;
  %endif
%endfor
  y[get_global_id(0)] = sum;
}
