const words = (text: string): string[] => text.trim().split(/\s+/);
const WIDTHS = ['', '2', '3', '4', '8', '16'];
const inWidths = (names: string[]): string[] => names.flatMap((name) => WIDTHS.map((width) => name + width));

export const NUMBER_TYPES: string[] = inWidths(words('char uchar short ushort int uint long ulong half float double'));
const QUALIFIERS = words('kernel global local constant private generic read_only write_only read_write');

export const KEYWORDS: string[] = [
  ...QUALIFIERS.flatMap((word) => [word, `__${word}`]),
  ...words(`break case const continue default do else enum extern for goto if inline restrict return sizeof static
    struct switch typedef union volatile while __attribute__ reqd_work_group_size vec_type_hint`),
];

export const TYPES: string[] = [
  ...NUMBER_TYPES,
  ...words(`void bool signed unsigned size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t image1d_t image2d_t
    image3d_t image1d_buffer_t image1d_array_t image2d_array_t`),
];

export const BUILTINS: string[] = [
  ...NUMBER_TYPES.flatMap((type) => [`convert_${type}`, `as_${type}`]),
  ...inWidths(['vload', 'vstore']).filter((name) => /\d/.test(name)),
  ...words(`get_global_id get_global_size get_global_offset get_local_id get_local_size get_group_id get_num_groups
    get_work_dim barrier work_group_barrier mem_fence async_work_group_copy wait_group_events prefetch printf
    read_imagef read_imagei read_imageui write_imagef write_imagei write_imageui get_image_width get_image_height
    get_image_depth get_image_dim vload_half vstore_half atomic_add atomic_sub atomic_inc atomic_dec atomic_min
    atomic_max atomic_xchg atomic_cmpxchg atomic_and atomic_or atomic_xor abs acos all any asin atan atan2 bitselect
    cbrt ceil clamp clz copysign cos cosh cospi cross distance dot erf exp exp2 fabs floor fma fmax fmin fmod fract
    hypot isfinite isinf isnan length log log2 log10 mad mad24 max min mix mul24 mul_hi native_cos native_divide
    native_exp native_log native_recip native_rsqrt native_sin native_sqrt normalize popcount pow pown rint rotate
    round rsqrt select shuffle shuffle2 sign sin sincos sinh sinpi smoothstep sqrt step tan tanh trunc`),
];

export const CONSTANTS: string[] = words(`true false NULL NAN INFINITY FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_EPSILON
  INT_MAX INT_MIN UINT_MAX M_PI M_PI_F CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE CLK_NORMALIZED_COORDS_TRUE
  CLK_NORMALIZED_COORDS_FALSE CLK_ADDRESS_NONE CLK_ADDRESS_CLAMP CLK_ADDRESS_CLAMP_TO_EDGE CLK_ADDRESS_REPEAT
  CLK_ADDRESS_MIRRORED_REPEAT CLK_FILTER_NEAREST CLK_FILTER_LINEAR`);
