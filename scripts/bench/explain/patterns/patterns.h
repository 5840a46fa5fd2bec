#define ID ((uint)get_global_id(0))
#define AT(array, row, column) array[(row) * (get_global_size(0) / 64) + (column)]

typedef struct {
  float x, y, z;
} point;

float element(__global const float *array, uint index) { return array[index]; }

float length_of(__global const point *p) { return sqrt(p->y * p->y + p->z * p->z); }

uint scramble(uint x) {
  x = (x ^ x >> 16) * 0x45d9f3bu;
  x = (x ^ x >> 16) * 0x45d9f3bu;
  return x ^ x >> 16;
}
