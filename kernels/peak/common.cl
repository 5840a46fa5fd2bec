// Types for the peak kernels. A program is this file and one of the others.
//
// SCALAR  half, float, double or uint
// WIDTH   scalars in an element: 1, 2, 4, 8 or 16

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)

#if WIDTH == 1
#define element SCALAR
#else
#define element PASTE(SCALAR, WIDTH)
#endif

// The sum of an element's lanes, each converted to type t.
#define SUM1(t, v) ((t)(v))
#define SUM2(t, v) ((t)(v).s0 + (t)(v).s1)
#define SUM4(t, v) (SUM2(t, v) + ((t)(v).s2 + (t)(v).s3))
#define SUM8(t, v) (SUM4(t, v) + ((t)(v).s4 + (t)(v).s5 + ((t)(v).s6 + (t)(v).s7)))
#define SUM16(t, v) \
  (SUM8(t, v) + ((t)(v).s8 + (t)(v).s9 + ((t)(v).sa + (t)(v).sb)) + ((t)(v).sc + (t)(v).sd + ((t)(v).se + (t)(v).sf)))
#define SUM(t, v) PASTE(SUM, WIDTH)(t, v)
