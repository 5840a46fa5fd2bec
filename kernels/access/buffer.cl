// Elements in a buffer. AT, AT_GRID and AT_BOX give the place of an element, and OWN that of the
// work-item's own.
//
// TILE  the side of the square tiles in which the grid is stored; 0 stores it row by row

#define SOURCE __global const element *restrict
#define TARGET __global element *restrict
#define LOAD(array, place) array[place]
#define STORE(array, place, value) array[place] = (value)

#if TILE
static inline int in_tiles(int x, int y) {
  const int tile = DIV(y, TILE) * (WIDTH / TILE) + DIV(x, TILE);
  return (tile * TILE + MOD(y, TILE)) * TILE + MOD(x, TILE);
}
#define AT(i) in_tiles(MOD(i, WIDTH), DIV(i, WIDTH))
#define AT_GRID(x, y) in_tiles(x, y)
#define OWN in_tiles(GRID_COLUMN, GRID_ROW)
#else
#define AT(i) (i)
#define AT_GRID(x, y) INDEX_IN_GRID(x, y)
#define OWN OWN_INDEX
#endif

#define AT_BOX(x, y, z) AT(INDEX_IN_BOX(x, y, z))
