// Turns one recorded launch into an experiment, and writes its sources and arrays.
import { product } from '../../arrays/elements.ts';
import { describeUniform } from '../../arrays/uniform.ts';
import type { Kernel } from '../../c/kernels.ts';
import { stateVariablesIn } from '../../experiment/source/state.ts';
import { listOf } from '../../model/wording.ts';
import { OPENCL_C } from '../../plan/language.ts';
import { variationsOf, type Variation } from '../kernel/atomics.ts';
import { knowsGroup, routinesOf, useOf, type Routine } from '../kernel/code.ts';
import { roundingsOf, type Rounding } from '../kernel/rounding.ts';
import { signatureOf, type Passed } from '../kernel/signature.ts';
import type { Launch } from '../messages.ts';
import type { Snapshot } from '../record/recording.ts';
import { Refusal } from '../refusal.ts';
import { HEADER_FOLDER } from '../source/headers.ts';
import type { Program } from '../source/program.ts';
import { arraysOf, type CapturedArray } from './arrays.ts';
import type { Draft } from './document.ts';
import type { KernelFolder } from './folder.ts';
import { groupsFor } from './groups.ts';
import { toleranceOf } from './tolerance.ts';
import { plainEntry } from './values.ts';

export interface Subject {
  name: string;
  program: Program;
  snapshot: Snapshot;
}

export interface Drafted extends Draft {
  notes: string[];
  /** Outputs that the launch left as they were, perhaps because they already held its result. */
  unchanged: CapturedArray[];
}

interface Role {
  isOutput: boolean;
  variation?: Variation;
  rounding?: Rounding;
  /** The program's. */
  device: string;
}

function requireNoState({ unit }: Program, routines: Map<string, Routine>): void {
  const isUsed = (name: string): boolean =>
    [...routines.values()].some(({ body }) => body.some(({ text }) => text === name));
  const used = stateVariablesIn(unit, OPENCL_C)
    .map(({ text }) => text)
    .filter(isUsed);
  if (used.length > 0)
    throw new Refusal(`It uses ${listOf(used)}, of program scope, whose contents OpenCL gives no way to read.`);
}

function requireEvenGroups({ global, local }: Launch): void {
  if (local?.some((size, axis) => global[axis] % size !== 0))
    throw new Refusal(`Its work-groups are not uniform: ${global.join('x')} is no multiple of ${local.join('x')}.`);
}

/** The arrays that the launch changed, and those that it may have written with what they held. */
function outputsAmong(arrays: CapturedArray[], kernel: Kernel): CapturedArray[] {
  const usesOf = ({ members }: CapturedArray): string[] =>
    members.map(({ name, kind, isReadOnly }) =>
      isReadOnly ? 'read' : kind === 'image' ? 'written' : useOf(kernel, name),
    );
  const sure = arrays.filter((array) => array.after ?? usesOf(array).includes('written'));
  return sure.length > 0 ? sure : arrays.filter((array) => usesOf(array).includes('unknown'));
}

/** What was found for the parameters that share an array. */
function agreed<Finding>({ members }: CapturedArray, findings: Map<string, Finding>): Finding | 'unsure' | undefined {
  const found = new Set(
    members.filter((member) => !member.isReadOnly || findings.has(member.name)).map(({ name }) => findings.get(name)),
  );
  return found.size > 1 ? 'unsure' : [...found][0];
}

function addGroup(draft: Draft, launch: Launch, isFixed: boolean, taken: string[]): void {
  const axis = ['group', 'work_group', 'captured_group'].find((name) => !taken.includes(name)) ?? 'weir_group';
  const { own, others } = groupsFor(launch);
  const suggestion = `[${[own, ...others].join(', ')}]`;
  draft.spec.values = { [axis]: isFixed ? [own] : [own, ...others] };
  draft.spec.local = axis;
  const comment = isFixed
    ? `The program's work-group. The kernel depends on it, so the check may refuse others. To try some: ${suggestion}`
    : "The first is the program's work-group. Any other gives the same result.";
  draft.comments.push([['values', axis], comment]);
}

function addArray(
  draft: Drafted,
  array: CapturedArray,
  folder: KernelFolder,
  { isOutput, variation, rounding, device }: Role,
): void {
  const { name, members, keys, format, before, after = before } = array;
  const { spec, comments, notes } = draft;
  const isChecked = isOutput && variation !== 'values';
  const isConst = members.every(({ isReadOnly }) => isReadOnly);
  const use = isChecked ? (isConst ? 'inout' : null) : isOutput ? 'scratch' : isConst ? null : 'in';
  spec.args[name] = { file: folder.writeArray(name, format, before), ...keys, ...(use && { use }) };
  for (const { name: other, byteOffset } of members.slice(1))
    spec.args[other] = byteOffset > 0 ? { inside: name, at: byteOffset } : name;
  const remark = (section: string, text: string): void => {
    notes.push(text);
    comments.push([[section, name], text]);
  };
  if (!isOutput) return;
  if (
    members.some(({ given }) => given.size !== members[0].given.size) ||
    members.some(({ byteOffset }) => byteOffset > 0)
  )
    remark(
      'args',
      `${listOf(members.map((member) => member.name))} overlap, and are written. OpenCL does not define the result, and here they are one memory.`,
    );
  if (!isChecked) return remark('args', `${name} is not checked: its values depend on the order of atomics.`);

  const tolerance = toleranceOf(array, rounding, device);
  // Sorting the bytes of larger values would leave almost nothing to check.
  const isUnordered =
    variation === 'order' && (members[0].vector ?? format?.struct ?? keys.image) !== undefined && format !== null;
  spec.expect[name] = {
    file: folder.writeArray(`${name}.after`, format, after),
    ...(!format && { format: 'raw' }),
    ...tolerance?.keys,
    ...(isUnordered && { unordered: true }),
  };
  if (isUnordered)
    remark(
      'expect',
      `${name} is checked in any order, since atomics decide where its values go. Each element stays whole, but is not tied to its neighbours or to another array.`,
    );
  else if (variation)
    remark(
      'expect',
      `${name} is checked in order, although atomics take part in it. If a right kernel fails, add unordered: true under expect. If its values vary too, remove it there and give it use: scratch.`,
    );
  if (tolerance?.note) remark('expect', tolerance.note);
  if (tolerance?.why) comments.push([['expect', name], tolerance.why]);
  if (!array.after) draft.unchanged.push(array);
}

function uniformNotes(arrays: CapturedArray[], outputs: CapturedArray[]): string[] {
  const sentence = describeUniform(
    arrays.map((array) => {
      const bytes = array.before.read();
      const count = Array.isArray(array.keys.shape) ? product(array.keys.shape as number[]) : bytes.length;
      const read = (some: number): Uint8Array => bytes.subarray(0, (some * bytes.length) / count);
      return { name: array.name, isOutput: outputs.includes(array), count, read };
    }),
  );
  return sentence ? [`${sentence} Capture a launch whose data vary.`] : [];
}

/** Throws `Refusal`. */
export function draftExperiment({ name, program, snapshot }: Subject, folder: KernelFolder): Drafted {
  const [{ launch }, { files, sources, defines, options, unit }] = [snapshot, program];
  const { kernel, passed } = signatureOf(name, unit, launch);
  const routines = routinesOf(kernel, unit);
  requireNoState(program, routines);
  requireEvenGroups(launch);
  const arrays = arraysOf(passed, snapshot);
  const items = launch.local?.length === 1 ? product(launch.local) : undefined;
  const entryOf = (parameter: Passed) =>
    [parameter.name, 'memory' in parameter.given ? null : plainEntry(parameter, items)] as const;

  const draft: Drafted = {
    heading: [],
    spec: {
      source: sources.length > 1 ? sources : sources[0],
      include: files.size > sources.length ? HEADER_FOLDER : undefined,
      kernel: name,
      options,
      defines,
      values: {},
      global: launch.global,
      local: undefined,
      offset: launch.offset?.some(Boolean) ? launch.offset : undefined,
      args: Object.fromEntries(passed.map(entryOf)),
      expect: {},
    },
    comments: [],
    notes: [],
    unchanged: [],
  };
  addGroup(draft, launch, knowsGroup(kernel, routines), [
    name,
    ...passed.map((each) => each.name),
    ...Object.keys(defines),
  ]);
  for (const [path, text] of files) folder.write(path, text);
  const [outputs, variations] = [outputsAmong(arrays, kernel), variationsOf(name, routines)];
  const [roundings, device] = [roundingsOf(name, routines, unit), launch.device.trim()];
  for (const array of arrays) {
    const isOutput = outputs.includes(array);
    addArray(draft, array, folder, {
      isOutput,
      variation: agreed(array, variations),
      rounding: agreed(array, roundings),
      device,
    });
  }
  if (outputs.length === 0) draft.notes.push('It writes no array, so there is nothing to check.');
  else draft.notes.push(...uniformNotes(arrays, outputs));
  return draft;
}
