// Elements in an image, one to a texel. AT, AT_GRID and AT_BOX give the texel of an element, and
// OWN that of the work-item's own.
//
// CHANNELS  1, 2 or 4 in each texel
// FOLD      where RANK is 1, the width of the image into which the line is wrapped

#if RANK == 3
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#define image_t image3d_t
#define place_t int4
#define AT_BOX(x, y, z) (int4)(x, y, z, 0)
#define AT(i) AT_BOX(MOD(i, BOX_X), MOD(DIV(i, BOX_X), BOX_Y), DIV(i, BOX_X * BOX_Y))
#define AT_GRID(x, y) AT(INDEX_IN_GRID(x, y))
#define OWN AT_BOX(BOX_COLUMN, BOX_ROW, BOX_SLICE)
#else
#define image_t image2d_t
#define place_t int2
#define AT_BOX(x, y, z) AT(INDEX_IN_BOX(x, y, z))
#if RANK == 2
#define AT_GRID(x, y) (int2)(x, y)
#define AT(i) AT_GRID(MOD(i, WIDTH), DIV(i, WIDTH))
#define OWN AT_GRID(GRID_COLUMN, GRID_ROW)
#else
#define AT(i) (int2)(MOD(i, FOLD), DIV(i, FOLD))
#define AT_GRID(x, y) AT(INDEX_IN_GRID(x, y))
#define OWN AT(OWN_INDEX)
#endif
#endif

#define LOAD(image, place) load(image, place)
#define STORE(image, place, value) store(image, place, value)

typedef union {
  element value;
  texel channels;
} packing;

static inline element load(SOURCE image, place_t place) {
  packing bits;
  bits.channels = read_texel(image, nearest, place);
  return bits.value;
}

static inline void store(TARGET image, place_t place, element value) {
  packing bits;
#if CHANNELS < 4
  bits.channels = 0;
#endif
  bits.value = value;
  write_texel(image, place, bits.channels);
}
