// Elements in images, padded with zeros to the size of the launch.
//
// CHANNELS  1, 2 or 4 in each texel
// TEXELS    adjacent texels that make one element

#define BUFFERS 0
#define WHOLE_ELEMENTS(n) (((n) + WIDTH - 1) / WIDTH)

#if RANK == 2
#define image_t image2d_t
#define TEXEL(k, t) (int2)((int)column(k) * TEXELS + t, (int)get_global_id(1))
#else
#ifndef DOT
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#define image_t image3d_t
#define TEXEL(k, t) (int4)((int)column(k) * TEXELS + t, (int)get_global_id(1), (int)get_global_id(2), 0)
#endif

#define LOAD(image, k) load(image, k)
#define STORE(image, k, value) store(image, k, value)

typedef union {
  element whole;
  texel texels[TEXELS];
} packing;

static inline element load(SOURCE image, int k) {
  packing bits;
#pragma unroll
  for (int t = 0; t < TEXELS; t++) bits.texels[t] = read_texel(image, nearest, TEXEL(k, t));
  return bits.whole;
}

#ifndef DOT
static inline void store(TARGET image, int k, element value) {
  packing bits;
#if CHANNELS < 4
  bits.texels[0] = 0;
#endif
  bits.whole = value;
#pragma unroll
  for (int t = 0; t < TEXELS; t++) write_texel(image, TEXEL(k, t), bits.texels[t]);
}
#endif
