// Images. CUDA makes the sampler part of a texture object, so an image brings one for each sampler.
// The host fills these in app/backends/cuda/image.ts.

typedef uint sampler_t;

template <int Rank> struct image {
  ulong textures[16], surface;
  int width, height, depth, channels;

  // Indexing would copy the table to the stack, where a sampler is not known until the launch.
  template <int... I> ulong texture(sampler_t sampler, vec<int, I...> *) const {
    return ((sampler == I ? textures[I] : 0) | ...);
  }
};
typedef image<2> image2d_t;
typedef image<3> image3d_t;

template <int Rank> int get_image_width(const image<Rank> &of) { return of.width; }
template <int Rank> int get_image_height(const image<Rank> &of) { return of.height; }
inline int get_image_depth(const image3d_t &of) { return of.depth; }
inline int2 get_image_dim(const image2d_t &of) { return {of.width, of.height}; }
inline int4 get_image_dim(const image3d_t &of) { return {of.width, of.height, of.depth, 0}; }

// Whole coordinates become floats too, because a fetch by integers ignores the addressing mode.
#define ACCESSORS(suffix, T, type, out)                                                                                 \
  template <int Rank, vector V> sized<T, 4> read_image##suffix(const image<Rank> &from, sampler_t sampler, V at) {      \
    const ulong texture = from.texture(sampler, (int16 *)0);                                                            \
    T r, g, b, a;                                                                                                       \
    const float x = at[0], y = at[1], z = at[Rank - 1];                                                           \
    if constexpr (Rank == 2)                                                                                            \
      asm("tex.2d.v4." type ".f32 {%0, %1, %2, %3}, [%4, {%5, %6}];"                                                    \
          : out(r), out(g), out(b), out(a) : "l"(texture), "f"(x), "f"(y));                                             \
    else                                                                                                                \
      asm("tex.3d.v4." type ".f32 {%0, %1, %2, %3}, [%4, {%5, %6, %7, %7}];"                                            \
          : out(r), out(g), out(b), out(a) : "l"(texture), "f"(x), "f"(y), "f"(z));                                     \
    return {r, g, b, from.channels == 4 ? a : T(1)};                                                                    \
  }                                                                                                                     \
  template <int Rank, vector V> sized<T, 4> read_image##suffix(const image<Rank> &from, V at) {                         \
    return read_image##suffix(from, 0, at);                                                                             \
  }                                                                                                                     \
  template <int Rank> void write_image##suffix(const image<Rank> &to, sized<int, 2 * Rank - 2> at, sized<T, 4> texel) { \
    write_texel(to, at, reinterpret<uint4>(texel));                                                                     \
  }

// A formatted store converts to the image's own channel type.
inline void write_texel(const image2d_t &to, int2 at, uint4 bits) {
  asm volatile("sust.p.2d.v4.b32.zero [%0, {%1, %2}], {%3, %4, %5, %6};" ::"l"(to.surface), "r"(at.x), "r"(at.y),
               "r"(bits.x), "r"(bits.y), "r"(bits.z), "r"(bits.w));
}
inline void write_texel(const image3d_t &to, int4 at, uint4 bits) {
  asm volatile("sust.p.3d.v4.b32.zero [%0, {%1, %2, %3, %3}], {%4, %5, %6, %7};" ::"l"(to.surface), "r"(at.x), "r"(at.y),
               "r"(at.z), "r"(bits.x), "r"(bits.y), "r"(bits.z), "r"(bits.w));
}

ACCESSORS(f, float, "f32", "=f")
ACCESSORS(i, int, "s32", "=r")
ACCESSORS(ui, uint, "u32", "=r")
#undef ACCESSORS
