// What C++ puts between a kernel and its accesses: templates, operators, references and lambdas.
namespace grid {
template <class T> struct Matrix {
  T *data;
  int pitch;
  __device__ T &operator()(int row, int column) const { return data[row * pitch + column]; }
  __device__ T &at(int row, int column) const { return data[row * pitch + column]; }
  __device__ T *operator[](int row) const { return data + row * pitch; }
};

struct alignas(16) Flags {
  unsigned low : 4, high : 28;
  float weights[3];
};

constexpr __host__ __device__ int half_of(int count) { return count / 2; }

__device__ void add_to(float &sum, const float &value) { sum += value; }
}

__constant__ float scale[4] = {1, 2, 3, 4};

template <class T, int SIDE> __global__ void mixed(const T *__restrict__ a, T *b, int pitch) {
  using namespace grid;
  constexpr int HALF = half_of(SIDE);
  __shared__ T tile[SIDE][2 * HALF];
  __shared__ T corner;
  const Matrix<const T> from{a, pitch};
  const Matrix<T> to{b, pitch};
  const int x = blockIdx.x * SIDE + threadIdx.x, y = blockIdx.y * SIDE + threadIdx.y;

  tile[threadIdx.y][threadIdx.x] = from(y, x) + from[x][y];
  if (threadIdx.x + threadIdx.y == 0) corner = __ldg(&a[y * pitch + x + 1]);
  __syncthreads();

  auto column = [&](int shift) { return tile[threadIdx.x][(threadIdx.y + shift) % SIDE]; };
  T sum = corner * scale[y % 4];
  const int shifts[] = {0, 3};
  for (int shift : shifts) sum += column(shift);
  if constexpr (sizeof(T) == 4) add_to(sum, reinterpret_cast<const Flags *>(a)[x].weights[1]);
  T &result = to.at(y, x);
  result = sum + static_cast<T>(reinterpret_cast<const Flags *>(a)[y].low);
}
