// The elements, and which of them a work-item owns. A program is ../real.cl, this file, then
// buffer.cl or ../texels.cl and image.cl, then patterns.cl.
//
// ELEMENT   float, float4, double or double2
// COUNT     elements, a power of two; they are also a grid of WIDTH by HEIGHT,
//           and a box of BOX_X by BOX_Y by BOX_Z, x fastest
// RANK      the launch covers the line, the grid or the box: 1, 2 or 3

#define element ELEMENT

#define INDEX_IN_GRID(x, y) ((y) * WIDTH + (x))
#define INDEX_IN_BOX(x, y, z) (((z) * BOX_Y + (y)) * BOX_X + (x))

#define ID(axis) ((int)get_global_id(axis))

#if RANK == 1
#define OWN_INDEX ID(0)
#elif RANK == 2
#define OWN_INDEX INDEX_IN_GRID(ID(0), ID(1))
#else
#define OWN_INDEX INDEX_IN_BOX(ID(0), ID(1), ID(2))
#endif

// Unsigned, so that these are a shift and a mask.
#define DIV(i, extent) ((int)((uint)(i) / (extent)))
#define MOD(i, extent) ((int)((uint)(i) % (extent)))

#if RANK == 2
#define GRID_COLUMN ID(0)
#define GRID_ROW ID(1)
#else
#define GRID_COLUMN MOD(OWN_INDEX, WIDTH)
#define GRID_ROW DIV(OWN_INDEX, WIDTH)
#endif

#if RANK == 3
#define BOX_COLUMN ID(0)
#define BOX_ROW ID(1)
#define BOX_SLICE ID(2)
#else
#define BOX_COLUMN MOD(OWN_INDEX, BOX_X)
#define BOX_ROW MOD(DIV(OWN_INDEX, BOX_X), BOX_Y)
#define BOX_SLICE DIV(OWN_INDEX, BOX_X * BOX_Y)
#endif
