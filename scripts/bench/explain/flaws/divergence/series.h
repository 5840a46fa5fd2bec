// 1 + x + x^2 + ...
static inline float geometric(float x) {
  float sum = 1;
#pragma unroll
  for (int k = 0; k < TERMS; k++) sum = sum * x + 1;
  return sum;
}

// What regular payments grow to, at an interest of 1/128.
static inline float savings(float payment) {
  float sum = 0;
#pragma unroll
  for (int k = 0; k < TERMS; k++) sum = (sum + payment) * 1.0078125f;
  return sum;
}
