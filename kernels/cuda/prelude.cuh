// Lets NVRTC compile OpenCL C, once app/backends/cuda/source has preprocessed it and rewritten what C++ cannot say.

namespace weir {
#include "vectors.cuh"
#include "expressions.cuh"
#include "math.cuh"
#include "geometry.cuh"
#include "integers.cuh"
#include "work-items.cuh"
#include "images.cuh"

// A program's own names hide the prelude's.
namespace program {
// A __local or __constant parameter is an offset into one of these.
extern __shared__ __align__(128) char weir_local[];
inline const char *weir_constant();
inline uint weir_dimensions();

#include "program.cl"
}
}
