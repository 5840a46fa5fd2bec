import { expect, test } from 'vitest';
import { deviceLabel } from '../../app/model/devices/device.ts';

test.each([
  ['pthread-Intel(R) Core(TM) i7-8550U CPU @ 1.80GHz', '1.4', 'Intel Core i7-8550U (PoCL 1.4)'],
  ['pthread-AMD Ryzen 9 5950X 16-Core Processor', '1.8', 'AMD Ryzen 9 5950X (PoCL 1.8)'],
  ['pthread-11th Gen Intel(R) Core(TM) i7-1165G7 @ 2.80GHz', '1.8', '11th Gen Intel Core i7-1165G7 (PoCL 1.8)'],
  ['pthread-skylake-avx512-AMD EPYC', '3.1+debian', 'AMD EPYC (PoCL 3.1)'],
  ['basic-haswell-Intel(R) Xeon(R) CPU E5-2680 v4 @ 2.40GHz', '3.0-rc2', 'Intel Xeon CPU E5-2680 v4 (PoCL 3.0)'],
  ['cpu-haswell-13th Gen Intel(R) Core(TM) i9-13900K', '5.0+debian', '13th Gen Intel Core i9-13900K (PoCL 5.0)'],
  ['cpu-minimal-znver3-AMD EPYC 7763 64-Core Processor', '6.0', 'AMD EPYC 7763 (PoCL 6.0)'],
  [
    'cpu-znver4-AMD Ryzen 7 7840U w/ Radeon  780M Graphics',
    '7.0',
    'AMD Ryzen 7 7840U w/ Radeon 780M Graphics (PoCL 7.0)',
  ],
  ['Intel(R) Xeon(R) Platinum 8375C CPU @ 2.90GHz', '2024.17.3.0.08', 'Intel Xeon Platinum 8375C'],
  ['Intel(R) Arc(TM) A770 Graphics', '23.17.26241', 'Intel Arc A770 Graphics'],
  ['AMD EPYC 7763 64-Core Processor                ', '2023.16', 'AMD EPYC 7763'],
  ['AMD Radeon RX 6800 (navi21, LLVM 15.0.6, DRM 3.49, 6.1.0-13-amd64)', '22.3.6', 'AMD Radeon RX 6800'],
  ['gfx90a:sramecc+:xnack-', '3581.0 (HSA1.1,LC)', 'gfx90a:sramecc+:xnack-'],
  ['NVIDIA H100 80GB HBM3', '550.54', 'NVIDIA H100 80GB HBM3'],
])('%s is named as its owner would', (name, driver, label) => {
  expect(deviceLabel({ id: 'a', api: 'opencl', name, driver })).toBe(label);
});

const card = { id: 'a', api: 'opencl', name: 'NVIDIA H200' };
const cpu = { id: 'a', api: 'opencl', name: 'cpu-znver3-AMD EPYC', driver: '6.0' };

test.each([
  [card, { api: 'cuda' }, ['NVIDIA H200 (OpenCL)', 'NVIDIA H200 (CUDA)']],
  [card, { api: 'cuda', host: 'lab' }, ['NVIDIA H200', 'NVIDIA H200 (CUDA, at lab)']],
  [card, {}, ['NVIDIA H200 (a)', 'NVIDIA H200 (b)']],
  [{ ...card, platform: 'rusticl' }, { platform: 'Clover' }, ['NVIDIA H200 (rusticl)', 'NVIDIA H200 (Clover)']],
  [{ ...card, platform: 'rusticl' }, {}, ['NVIDIA H200 (a)', 'NVIDIA H200 (b)']],
  [cpu, { driver: '7.1' }, ['AMD EPYC (PoCL 6.0)', 'AMD EPYC (PoCL 7.1)']],
  [cpu, { name: 'AMD EPYC', runtime: 'intel' }, ['AMD EPYC (PoCL 6.0)', 'AMD EPYC (intel)']],
  [cpu, { runtime: 'one-core' }, ['AMD EPYC (PoCL 6.0)', 'AMD EPYC (PoCL 6.0, one-core)']],
])('namesakes are told apart: %#', (first, changes, labels) => {
  const devices = [first, { ...first, id: 'b', ...changes }];
  expect(devices.map((each) => deviceLabel(each, devices))).toEqual(labels);
  // A result's device has no driver.
  expect(devices.map(({ driver: _, ...each }) => deviceLabel(each, devices))).toEqual(labels);
});
