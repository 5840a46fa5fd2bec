"""The cuFFT baselines, through CuPy. Reads a JSON list of jobs and prints the median seconds of each."""
import json
import sys

import cupy as cp
from cupy.cuda import cufft
from cupyx.scipy.fft import get_fft_plan

# What a careful user would write beside cuFFT: the same algebra as Weir's local step, on both fields in one launch.
SOURCE = r"""
__device__ float2 mul(float2 a, float2 b) { return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

__device__ float2 turned(float2 z, float size, float angle) {
  float s, c;
  SINCOS(angle, &s, &c);
  return mul(z, make_float2(size * c, size * s));
}

extern "C" __global__ void multiply(float2 *psi, const float2 *__restrict__ factors) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float2 f = mul(factors[i % N], mul(factors[i / N % N], factors[i / N / N]));
  psi[i] = mul(psi[i], f);
  psi[i + N * N * N] = mul(psi[i + N * N * N], f);
}

extern "C" __global__ void local_step(float2 *psi) {
  const float h = 0.0245f;
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = (i % N) * (10.f / N) - 5, y = (i / N % N) * (10.f / N) - 5, z = (i / N / N) * (10.f / N) - 5;
  float v = 0.5f * (x * x + y * y + z * z);
  float2 a = psi[i], b = psi[i + N * N * N];
  float start1 = a.x * a.x + a.y * a.y, start2 = b.x * b.x + b.y * b.y, n1 = start1, n2 = start2, d1, d2;
  for (int iteration = 0; iteration < 3; iteration++) {
    d1 = EXP(-h / 2 * (5.2e-9f * n1 * n1 + 9.8e-5f * n2));
    d2 = EXP(-h / 2 * (1.5e-4f * n2 + 9.8e-5f * n1));
    if (iteration < 2) n1 = start1 * d1, n2 = start2 * d2;
  }
  psi[i] = turned(a, d1, -h * (v + 0.0612f * n1 + 0.0595f * n2));
  psi[i + N * N * N] = turned(b, d2, -h * (v + 0.0579f * n2 + 0.0595f * n1 + 0.42f));
}
"""


def median_seconds(work, samples=60):
    for _ in range(30):
        work()
    events = [(cp.cuda.Event(), cp.cuda.Event()) for _ in range(samples)]
    for start, end in events:
        start.record()
        work()
        end.record()
    cp.cuda.Device().synchronize()
    return sorted(cp.cuda.get_elapsed_time(*pair) for pair in events)[samples // 2] / 1000


def noise(shape, real):
    return cp.random.uniform(-1, 1, shape).astype(real) + 1j * cp.random.uniform(-1, 1, shape).astype(real)


def fft(size, batch, type):
    signal = noise((batch, *reversed(size)), cp.float32 if type == "float" else cp.float64)
    spectrum = cp.empty_like(signal)
    plan = get_fft_plan(signal, axes=tuple(range(1, signal.ndim)))
    return median_seconds(lambda: plan.fft(signal, spectrum, cufft.CUFFT_FORWARD))


def bec(side, math):
    prefix = "__" if math == "native" else ""
    options = (f"-DN={side}u", f"-DEXP={prefix}expf", f"-DSINCOS={prefix}sincosf")
    module = cp.RawModule(code=SOURCE, options=options)
    multiply, local_step = module.get_function("multiply"), module.get_function("local_step")
    psi = 10 * noise((2, side, side, side), cp.float32)
    factors = (cp.exp(1j * cp.random.uniform(0, 6, side)) / side).astype(cp.complex64)
    plan = get_fft_plan(psi, axes=(1, 2, 3))
    launch = ((side**3 // 256,), (256,))

    def step():
        plan.fft(psi, psi, cufft.CUFFT_FORWARD)
        multiply(*launch, (psi, factors))
        plan.fft(psi, psi, cufft.CUFFT_INVERSE)
        local_step(*launch, (psi,))

    return median_seconds(step)


def main():
    wanted = sys.argv[1]
    names = [cp.cuda.runtime.getDeviceProperties(i)["name"].decode() for i in range(cp.cuda.runtime.getDeviceCount())]
    cp.cuda.Device(names.index(wanted)).use()
    jobs = json.loads(sys.argv[2])
    print(json.dumps([{"fft": fft, "bec": bec}[job.pop("work")](**job) for job in jobs]))


main()
