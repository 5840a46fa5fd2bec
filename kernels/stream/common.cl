// Types and indexing for the stream kernels. A program is ../real.cl, this file, then buffer.cl or
// ../texels.cl and image.cl, then map.cl or dot.cl.
//
// WIDTH     scalars in an element: 1, 2, 4, 8 or 16
// RANK      dimensions of the launch, which covers the elements row by row and may overshoot
// ITEMS     elements for each work-item, all in one row
// ADJACENT  1 gives a work-item neighbouring elements, which suits a CPU;
//           0 gives them to neighbouring work-items, so that a GPU coalesces

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)

#if WIDTH == 1
#define element real
#else
#define element PASTE(real, WIDTH)
#endif

// The column of this work-item's k-th element.
static inline size_t column(int k) {
#if ITEMS == 1
  return get_global_id(0);
#elif ADJACENT
  return get_global_id(0) * ITEMS + k;
#else
  return (get_group_id(0) * ITEMS + k) * get_local_size(0) + get_local_id(0);
#endif
}

// The same element, counted from the start of the array.
static inline size_t position(int k) {
#if RANK == 1
  return column(k);
#elif RANK == 2
  return get_global_id(1) * get_global_size(0) * ITEMS + column(k);
#else
  return (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) * ITEMS + column(k);
#endif
}
