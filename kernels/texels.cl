// Reals in images. A double travels as two unsigned 32-bit channels. The next file defines image_t.
//
// DOUBLE  0 or 1

#if DOUBLE
#define texel uint4
#define read_texel read_imageui
#define write_texel write_imageui
#else
#define texel float4
#define read_texel read_imagef
#define write_texel write_imagef
#endif

#define SOURCE __read_only image_t
#define TARGET __write_only image_t

__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
