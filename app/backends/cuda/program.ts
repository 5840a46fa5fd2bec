import koffi from 'koffi';
import { Unsupported } from '../../model/errors.ts';
import { formatBytes } from '../../model/format.ts';
import type { Program } from '../backend.ts';
import type { Handle } from '../foreign.ts';
import { ptxListing } from '../listing.ts';
import { assembledKernel, spillRemarks } from '../ptxas.ts';
import { askNumber, create, DriverError, quietly } from './api.ts';
import { packArguments } from './arguments.ts';
import type { Compiled } from './compile.ts';
import { ConstantArena } from './constants.ts';
import { gridOf } from './grid.ts';
import { bufferAt, type Context, type CudaBuffer } from './memory.ts';
import { cudaProbe } from './probe.ts';
import { CONSTANT_ARENA } from './source/translate.ts';

const ATTRIBUTE = { MAX_THREADS: 0, SHARED_BYTES: 1, LOCAL_BYTES: 3, REGISTERS: 4, MAX_DYNAMIC_SHARED_BYTES: 8 };

export function loadProgram(
  owner: Context,
  { log, rawLog, ptx, image, kernels, isCudaSource, flags }: Compiled,
): Program {
  const { cu, stream, clock } = owner;
  const module = create((out) => cu.ModuleLoadData(out, image));
  const infoOf = (name: string): Compiled['kernels'][number] => {
    const info = kernels.find((kernel) => kernel.name === name);
    if (!info) throw new Error(`The program has no kernel "${name}".`);
    return info;
  };
  const functionOf = (name: string): Handle => create((out) => cu.ModuleGetFunction(out, module, infoOf(name).symbol));
  const attribute = (name: string, what: number): number =>
    askNumber((out) => cu.FuncGetAttribute(out, what, functionOf(name)));

  function constantArray(name: string): CudaBuffer {
    const symbol = isCudaSource ? name : `_ZN4weir7program${name.length}${name}E`;
    const size = new BigUint64Array(1);
    const pointer = create((out) => cu.ModuleGetGlobal(out, size, module, symbol));
    return bufferAt(owner, pointer, Number(size[0]));
  }
  let arena: ConstantArena | undefined;

  /** Past 48 KiB, a kernel must ask. */
  function allowShared(name: string, bytes: number): void {
    if (bytes <= attribute(name, ATTRIBUTE.MAX_DYNAMIC_SHARED_BYTES)) return;
    try {
      cu.FuncSetAttribute(functionOf(name), ATTRIBUTE.MAX_DYNAMIC_SHARED_BYTES, bytes);
    } catch (error) {
      throw error instanceof DriverError
        ? new Unsupported(`This device cannot give ${name} ${formatBytes(bytes)} of local memory.`)
        : error;
    }
  }

  return {
    log,
    kernels: () => kernels.map(({ name }) => name),
    parameters: (name) => infoOf(name).parameters,
    typeProbe: isCudaSource ? cudaProbe : undefined,
    requiredGroup: (name) => infoOf(name).requiredGroup,
    localBytes: (name) => attribute(name, ATTRIBUTE.SHARED_BYTES),
    maxGroupSize: (name) => attribute(name, ATTRIBUTE.MAX_THREADS),
    report(names) {
      const described = names.map((name) => ({
        name,
        ...assembledKernel(rawLog, infoOf(name).symbol),
        registers: attribute(name, ATTRIBUTE.REGISTERS),
        privateBytes: attribute(name, ATTRIBUTE.LOCAL_BYTES),
        localBytes: attribute(name, ATTRIBUTE.SHARED_BYTES),
      }));
      const symbols = names.map((name) => infoOf(name).symbol);
      return {
        kernels: described,
        remarks: [...spillRemarks(described), ...(flags.length > 0 ? [`NVRTC was given ${flags.join(' ')}.`] : [])],
        listing: ptxListing(ptx, symbols),
      };
    },
    constantArray,
    bind(name, args, global, local) {
      const { parameters, requiredGroup } = infoOf(name);
      const grid = gridOf(global, local, attribute(name, ATTRIBUTE.MAX_THREADS), requiredGroup);
      const arenaOf = (): ConstantArena => (arena ??= new ConstantArena(owner, constantArray(CONSTANT_ARENA)));
      const { pointers, sharedBytes, written, prepare } = packArguments(parameters, args, arenaOf);
      allowShared(name, sharedBytes);
      // A CUlaunchConfig: the grid, the block, shared memory, the stream, and no attributes.
      const config = BigUint64Array.of(0n, 0n, 0n, 0n, stream, 0n, 0n);
      new Uint32Array(config.buffer).set([...grid, sharedBytes]);
      const kernel = functionOf(name);
      // koffi takes an address faster than an array. The function keeps both blocks alive.
      const blocks = [config.buffer, pointers.buffer];
      const [configAt, pointersAt] = blocks.map((block) => koffi.address(block));
      const enqueue = (): void => {
        cu.LaunchKernelEx(configAt, kernel, pointersAt, null);
        for (const buffer of written) buffer.version++;
      };
      return clock.launchOf(stream, Object.assign(enqueue, { blocks }), prepare);
    },
    release: () =>
      quietly(() => {
        cu.StreamSynchronize(stream);
        cu.ModuleUnload(module);
      }),
  };
}
