"""The script that Weir replaces: it checks three widths of saxpy with allclose, and launches each 21 times.

    saxpy.py cpu|gpu N SOURCE

On a CPU it uses PyOpenCL with the source that Weir gets, and on a GPU CuPy.
"""
import sys

import numpy as np

kind, n, source = sys.argv[1], int(sys.argv[2]), open(sys.argv[3]).read()
random = np.random.default_rng(0)
a, x, y = np.float32(2.5), random.random(n, dtype=np.float32), random.random(n, dtype=np.float32)
expected = a * x.astype(np.float64) + y


def with_pyopencl():
    import pyopencl as cl

    devices = [device for platform in cl.get_platforms() for device in platform.get_devices()]
    context = cl.Context([next(device for device in devices if device.type & cl.device_type.CPU)])
    queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    on_device = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=each) for each in (x, y)]
    result = np.empty_like(y)
    for width in (1, 2, 4):
        kernel = cl.Program(context, source).build([f"-DWIDTH={width}"]).saxpy
        cl.enqueue_copy(queue, on_device[1], y)
        kernel(queue, (n // width,), None, a, *on_device)
        cl.enqueue_copy(queue, result, on_device[1])
        assert np.allclose(result, expected)
        events = [kernel(queue, (n // width,), None, a, *on_device) for _ in range(20)]
        queue.finish()
        print(width, np.median([event.profile.end - event.profile.start for event in events]) / 1e9)


def with_cupy():
    import cupy

    x_on_device = cupy.asarray(x)
    for width in (1, 2, 4):
        kernel = cupy.RawKernel(
            f"""struct __align__({4 * width}) T {{ float lanes[{width}]; }};
            extern "C" __global__ void saxpy(float a, const T *x, T *y) {{
              size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
              T p = x[i], q = y[i];
              for (int k = 0; k < {width}; k++) q.lanes[k] += a * p.lanes[k];
              y[i] = q;
            }}""",
            "saxpy",
        )
        arguments = (a, x_on_device, cupy.asarray(y))
        events = [cupy.cuda.Event() for _ in range(21)]
        for launch, event in enumerate(events):
            kernel((n // width // 256,), (256,), arguments)
            if launch == 0:
                assert np.allclose(arguments[2].get(), expected)
            event.record()
        events[-1].synchronize()
        print(width, np.median([cupy.cuda.get_elapsed_time(*pair) for pair in zip(events, events[1:])]) / 1e3)


with_pyopencl() if kind == "cpu" else with_cupy()
