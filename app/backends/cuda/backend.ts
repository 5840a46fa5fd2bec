import type { Backend } from '../backend.ts';
import { openSensors } from '../nvml.ts';
import { askNumber, loadApi } from './api.ts';
import { capabilityOf, describeDevice, driverNumber } from './describe.ts';
import { count } from './nsight.ts';
import { findNvcc } from './nvcc.ts';
import { nvrtcFor } from './nvrtc.ts';
import { newestRelease } from './releases.ts';
import { openSession } from './session.ts';

/** `library` is the driver's. */
export function load(library: string | null): Backend {
  if (!library) throw new Error('CUDA has no loader: its runtime must name the driver.');
  const cu = loadApi(library);
  cu.Init(0);
  const release = askNumber((out) => cu.DriverGetVersion(out));
  const [major, minor] = [Math.floor(release / 1000), (release % 1000) / 10];
  const handles = Array.from({ length: askNumber((out) => cu.DeviceGetCount(out)) }, (_, ordinal) =>
    askNumber((out) => cu.DeviceGet(out, ordinal)),
  );
  const cards = handles.map((handle) => capabilityOf(cu, handle));
  const nvrtc = nvrtcFor(major, cards);
  let nvcc: ReturnType<typeof findNvcc>;

  const software = {
    driver: driverNumber(library) ?? `${major}.${minor}`,
    version: `CUDA ${major}.${minor}, NVRTC ${nvrtc.version}`,
  };
  const found = handles.map((handle) => ({ handle, device: describeDevice(cu, handle, software) }));
  return {
    devices: () => found.map(({ device }) => device),
    sensors: openSensors,
    count,
    open(identity) {
      const entry = found.find(({ device }) => device.identity === identity);
      if (!entry) throw new Error('The driver no longer lists this device.');
      const nvccFor = () => (nvcc ??= findNvcc(newestRelease(major, cards)) ?? findNvcc(major));
      return openSession(cu, { nvrtc, nvcc: nvccFor }, entry.handle);
    },
  };
}
