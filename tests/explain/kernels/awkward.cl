// C that a rewriter could trip over. Each global access that must be seen says so in a comment.
typedef __global const float *floats;
typedef float row_t[4];
typedef struct { float x, y; row_t row; float4 v; int next; } item;
typedef union { float f; uint u; } bits;
enum side { LEFT, RIGHT = 1 << 2 };
__constant float TABLE[2][2] = {{1, 2}, {3, 4}};
__constant float ONE = 1.0f;

#if defined(__clang__) || defined(__NV_CL_C_VERSION) || defined(__INTEL_COMPILER)
#define SCALE 2.0f
#else
#define SCALE 3.0f
#endif
#define SWAP(a, b) do { float t_ = a; a = b; b = t_; } while (0)

static float twice(float x);
static int own_id(void) { return get_global_id(0); }
static float twice(float x) { return x + x; }
static void fill(float *target, int count) { while (count--) *target++ = count; }
static float __attribute__((overloadable)) dot(item a, item b) { return twice(a.x) * b.y; }

__kernel void inner(__global float *out, float value) {
  out[own_id()] += value; // read out, write out
}

__kernel void awkward(floats a, __global const item *items, __global const half *halves, __global float *out,
                      __global float4 *vectors, volatile __global int *count, __local float *scratch) {
  __local int total;
  const int i = own_id(), l = get_local_id(0);
  float own[4], sum = a[i], again = sum * SCALE; // read a
  fill(own, 4);
  SWAP(own[0], own[3]);
  if (l == 0) total = 0;
  scratch[l] = i[a]; // read a
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&total);
  barrier(CLK_LOCAL_MEM_FENCE);

  floats p = a + i;
  sum += *p++ + sizeof(a[0]) + sizeof *p; // read a
  sum += items[i].row[i % 4]; // read items
  sum += items[i].v.s2 + items[i].y; // read items
  sum += (&items[i])->x; // read items
  sum += dot(items[i], items[0]) + dot((float2)(1, 2), (float2)(sum)); // read items
  sum += vload_half(i, halves); // read halves
  sum += TABLE[i % 2][l % 2] * ONE + own[l % 4] + scratch[l ^ 1] + total;
  sum += ((bits){.u = 0x3f800000u}).f + RIGHT;
  sum += i % 3 ? i % 2 ? a[i / 2] : -sum : again; // read a
  sum += ({ float t = a[i / 4]; t * t; }); // read a

  vectors[i] = (float4)(sum); // write vectors
  vectors[i].yz *= 2; // read vectors, write vectors
  vectors[i].hi.x++; // read vectors, write vectors
  const int4 mask = (int4)(i, 0, -1, 0);
  const float4 picked = mask ? vectors[i] : (float4)(1); // read vectors

  int turn = 0;
retry:
  switch (turn) {
    case 0:
    case 1: sum += picked.x;
    default: sum -= 1;
  }
  if (++turn < 3) goto retry;
  do sum *= 0.5f; while (--turn > 0);
  for (int k = 0, j = 4; k < j; k++, j--)
    if (k) continue;
    else if (j > 9) break;
    else sum += k;
#pragma unroll
  for (; turn < 2;) turn++;
  out[i] = sum; // write out
  inner(out, 1);
  atomic_add(count, 1); // atomic count
}
