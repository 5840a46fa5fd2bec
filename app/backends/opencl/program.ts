import koffi from 'koffi';
import type { Sampler } from '../../plan/resources.ts';
import { BuildError, type Argument, type Launch, type Program } from '../backend.ts';
import type { Handle } from '../foreign.ts';
import { sizes } from './api.ts';
import { build, GROUP_INFO } from './build.ts';
import { ADDRESSING, FILTERS } from './codes.ts';
import { compilerReport, noteBinding, reportOptions, withoutReport } from './compiler-report.ts';
import { launchOf } from './events.ts';
import { createTail, type ClMemory, type Context } from './memory.ts';
import { parametersOf } from './parameters.ts';
import { check, create, queryText, statusName } from './status.ts';

const PROGRAM_KERNEL_NAMES = 0x1168;

export function buildProgram(owner: Context, source: string, options: string[]): Program {
  const { cl, context, device } = owner;
  const program = cl.checked.CreateProgramWithSource(context, 1, [source], null);
  const { status, log } = build(owner, program, [...options, ...reportOptions(owner)]);
  if (status !== 0) {
    cl.ReleaseProgram(program);
    throw new BuildError(`clBuildProgram failed with ${statusName(status)}.`, withoutReport(log));
  }

  const createKernel = (name: string): Handle =>
    create(`clCreateKernel("${name}")`, (status) => cl.CreateKernel(program, name, status));
  const withKernel = <T>(name: string, ask: (kernel: Handle) => T): T => {
    const kernel = createKernel(name);
    try {
      return ask(kernel);
    } finally {
      cl.ReleaseKernel(kernel);
    }
  };
  const groupInfo = (name: string, query: number, count: number): number[] =>
    withKernel(name, (kernel) => {
      const words = new BigUint64Array(count);
      cl.checked.GetKernelWorkGroupInfo(kernel, device, query, 8 * count, words, null);
      return Array.from(words, Number);
    });
  const subject = { owner, program, source, options, log, groupInfo };
  return {
    log: withoutReport(log),
    kernels: () =>
      queryText((...query) => cl.GetProgramInfo(program, PROGRAM_KERNEL_NAMES, ...query))
        .split(';')
        .filter(Boolean),
    parameters: (name) => withKernel(name, (kernel) => parametersOf(cl, kernel)),
    maxGroupSize: (name) => groupInfo(name, GROUP_INFO.SIZE, 1)[0],
    localBytes: (name) => groupInfo(name, GROUP_INFO.LOCAL_MEM_SIZE, 1)[0],
    requiredGroup(name) {
      const group = groupInfo(name, GROUP_INFO.REQUIRED_SIZE, 3);
      return group[0] > 0 ? group : null;
    },
    report: (kernels, planned) => compilerReport(subject, kernels, planned),
    bind(name, args, global, local, offset) {
      noteBinding(subject, name, global, local);
      return bindKernel(owner, createKernel(name), args, global, local, offset);
    },
    release: () => cl.checked.ReleaseProgram(program),
  };
}

function bindKernel(
  owner: Context,
  kernel: Handle,
  args: Argument[],
  global: number[],
  local: number[] | null,
  offset?: number[],
): Launch {
  const { cl, context, queue } = owner;
  const [samplers, tails]: Handle[][] = [[], []];
  const release = (): void => {
    cl.ReleaseKernel(kernel);
    for (const sampler of samplers) cl.ReleaseSampler(sampler);
    for (const tail of tails) cl.ReleaseMemObject(tail);
  };
  const createSampler = ({ normalized, addressing, filter }: Sampler): Handle => {
    const sampler = cl.checked.CreateSampler(context, Number(normalized), ADDRESSING[addressing], FILTERS[filter]);
    samplers.push(sampler);
    return sampler;
  };
  const handleOf = (memory: ClMemory, byteOffset = 0): Handle => {
    if (byteOffset === 0) return memory.handle;
    const tail = createTail(owner, memory, byteOffset);
    tails.push(tail);
    return tail;
  };
  const encode = (arg: Argument): [size: number, value: ArrayBufferView | null] => {
    if ('localBytes' in arg) return [arg.localBytes, null];
    if ('isNull' in arg) return [8, BigUint64Array.of(0n)];
    if ('value' in arg) return [arg.value.byteLength, arg.value];
    return [
      8,
      BigUint64Array.of(
        'memory' in arg ? handleOf(arg.memory as ClMemory, arg.byteOffset) : createSampler(arg.sampler),
      ),
    ];
  };
  try {
    args.forEach((arg, index) => check(`clSetKernelArg(${index})`, cl.SetKernelArg(kernel, index, ...encode(arg))));
  } catch (error) {
    release();
    throw error;
  }

  const rank = global.length;
  const block = sizes([...global, ...(local ?? global), ...(offset ?? [])]).buffer;
  const globalAt = koffi.address(block);
  const localAt = local ? globalAt + BigInt(8 * rank) : 0;
  const offsetAt = offset ? globalAt + BigInt(16 * rank) : 0;
  const enqueue = (event: BigUint64Array | null): void =>
    check(
      'clEnqueueNDRangeKernel',
      cl.EnqueueNDRangeKernel(
        queue,
        kernel,
        rank,
        offsetAt,
        globalAt,
        localAt,
        0,
        0,
        event ? koffi.address(event.buffer) : 0,
      ),
    );
  // An address alone would not keep the sizes alive.
  Object.assign(enqueue, { block });
  return { ...launchOf(cl, enqueue), release };
}
