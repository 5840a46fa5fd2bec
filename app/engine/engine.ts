import { median } from '../analysis/statistics/statistics.ts';
import { dataBytes } from '../arrays/elements.ts';
import { POISON } from '../arrays/poison.ts';
import { OutOfMemory, type Launch, type Program, type Sensors, type Session } from '../backends/backend.ts';
import { cacheBound, type Device } from '../model/devices/device.ts';
import { unlessThrown, WrongResult } from '../model/errors.ts';
import { lazy, sum } from '../model/lists.ts';
import type { OutputChange } from '../model/results/result.ts';
import type { HostArrays, Plan, Recipe } from '../plan/workload.ts';
import { inPhase } from '../system/phases.ts';
import { expectWork } from '../system/threads.ts';
import { ArrayPool, arraysKey, IDLE_SHARE, arraysOfBoth, requireRoom, spareBytesOf } from './array-pool.ts';
import { BoundCase } from './bound-case.ts';
import { createCacheFlush } from './cache-flush.ts';
import { CaseSampler, type Sampled } from './case-sampler.ts';
import { hasHostLoop, involvesHost, launchShapes, stepsIn } from './commands.ts';
import { compareOutputs } from './compare-outputs.ts';
import type { UntimedCase } from './explain/untimed-case.ts';
import { firstRound, type ReadyCase } from './first-round.ts';
import { Hold } from './hold.ts';
import { LocalPoison } from './local-poison.ts';
import { logLaunches } from './log-launches.ts';
import { checkOtherInputs } from './other-inputs.ts';
import { pairedRound } from './paired-round.ts';
import { ProgramCache } from './program-cache.ts';
import {
  CHECKING,
  VERIFIED_PER_ROUND,
  VERIFYING_ROUNDS,
  type Facts,
  type OtherInputsOutcome,
  type PairedOutcome,
  type PairedRequest,
  type Report,
  type Round,
  type RoundRequest,
} from './protocol.ts';
import { takeReadings } from './readings.ts';
import { References } from './references.ts';
import { outputsOf, saveOutputs } from './save-outputs.ts';
import { Verifier } from './verifier.ts';
import { recipeOf, workloadOf } from './workload-of.ts';

/** The time allowed for a result that was seen once to come again, as a multiple of a round's sampling time. */
const REPRODUCING_ROUNDS = 100;

/** So little is read by one core, at once. */
const ONE_CORE_BYTES = 2 ** 16;

/** NVIDIA's OpenCL reports one byte for a kernel that has no local memory. */
const LEAST_LOCAL_BYTES = 2;

/** A case that is built, and has no arrays yet. */
interface Planned extends Pick<ReadyCase, 'built' | 'plan'> {
  request: RoundRequest;
  options: string[];
}

/** Builds, checks and samples cases on one device. */
export class Engine {
  private readonly session: Session;
  private readonly device: Device;
  private readonly sensors: Sensors | null;
  private readonly programs: ProgramCache;
  private readonly pool: ArrayPool;
  private readonly references: References;
  private cacheFlush: Launch | undefined;
  private hold: Hold | undefined;
  private isShortOfMemory = false;
  private localPoison: LocalPoison | undefined;

  constructor(session: Session, device: Device, sensors: Sensors | null = null) {
    this.session = session;
    this.device = device;
    this.sensors = sensors;
    this.programs = new ProgramCache(session);
    this.pool = new ArrayPool(session, device);
    this.references = new References(session, device, this.programs);
  }

  runRound(request: RoundRequest, report: Report): Round {
    const { settled } = request;
    const ready = this.makeReady(this.planOf(request, report), report);
    const { plan, sampler } = ready;
    const hasRun = noteLaunch(ready);

    report({ activity: 'running' });
    const isHosted = involvesHost(plan.steps);
    const clock = isHosted ? 'host' : request.clock;
    const finish = (sampled: Sampled): Round => ({
      ...inPhase('verifying', () => this.finishRound(sampled, ready, request)),
      involvesHost: isHosted,
    });
    if (settled && clock) return finish(inPhase('sampling', () => sampler.next(settled, clock, hasRun)));
    return firstRound(
      ready,
      request,
      () => finish(inPhase('sampling', () => sampler.first(clock, request.roundSeconds))),
      report,
    );
  }

  runPairedRound(request: PairedRequest, report: Report): PairedOutcome {
    const [before, after] = [request.oldVersion, request].map((each) => this.planOf(each, report));
    requireRoom(arraysOfBoth(after.plan.arrays, before.plan.arrays), this.device);
    const sides = {
      old: { ...this.makeReady(before, report, after.plan), request: before.request },
      new: { ...this.makeReady(after, report, before.plan), request },
    };
    const isCold = [before, after].map(noteLaunch).includes(false);
    report({ activity: 'running' });
    return pairedRound(this.session, sides, request.order, isCold, (age, sampled) =>
      this.finishRound(sampled, sides[age], sides[age].request, age === 'new' ? request.verifies : 0),
    );
  }

  /** For a case that has passed its own check. */
  compareOutputs(request: RoundRequest, report: Report): OutputChange {
    const { built, plan: own } = this.planOf(request, report);
    const { plan, change } = own.againstOld?.() ?? {};
    const message = change ?? undefined;
    if (!plan) return { state: 'unknown', message };
    const reference = this.references.outputsOf(plan.reference, this.pool, report);
    const arrays = this.pool.provide(plan.arrays, { fresh: true });
    const found = compareOutputs(plan, reference, new BoundCase(this.session, built.program, arrays, report));
    return { ...found, message: [message, found.message].filter(Boolean).join(' ') || undefined };
  }

  /** Saves what one launch wrote, with its inputs and expected values. Gives what is wrong with it. */
  preview(request: RoundRequest, report: Report): string | null {
    const planned = this.planOf(request, report);
    const { plan } = planned;
    const reference = this.references.outputsOf(plan.reference, this.pool, report);
    if (request.preview === 'reference' || !request.saveOutputsTo) return null;
    const { bound, verifier } = this.makeReady(planned, report);
    bound.run(plan.steps);
    const outputs = plan.outputs?.(bound) ?? outputsOf(bound.arrays);
    saveOutputs([...outputs, ...(plan.context?.(reference) ?? [])], request.saveOutputsTo);
    try {
      verifier.first();
      return null;
    } catch (error) {
      if (!(error instanceof WrongResult)) throw error;
      return error.message;
    }
  }

  /** One more check, untimed, of a case that has passed. */
  checkOtherInputs(request: RoundRequest, report: Report): OtherInputsOutcome {
    const recipe = recipeOf(request, this.device, this.programs);
    const { program } = this.programs.get(request.source, recipe.options);
    const { otherInputs } = recipe.plan(program);
    if (!otherInputs) throw new Error('This case has no other inputs.');
    const plan = otherInputs.plan();
    const outcome = inPhase('checking', () =>
      checkOtherInputs(plan, {
        reference: () => this.references.outputsOf(plan.reference, this.pool, report),
        bind: (chosen = program) =>
          new BoundCase(this.session, chosen, this.pool.provide(plan.arrays, { fresh: true }), report),
        rebuild: plan.keepsState ? () => this.programs.rebuild(request.source, recipe.options) : null,
      }),
    );
    // On a CPU, a negative index into local or private memory corrupts the process, and no guard zone shows it.
    outcome.mayHaveStrayed ||= this.device.kind === 'cpu' && otherInputs.kind === 'signed';
    return outcome;
  }

  /** For a simulator that watches each access: a guard zone would make an overrun look valid. */
  launchUnguarded(request: RoundRequest, report: Report): void {
    const recipe = workloadOf(request).prepare(request.params, this.device);
    // An optimiser may remove the very access that is wrong.
    const { program } = this.programs.get(request.source, [...recipe.options, '-cl-opt-disable']);
    const plan = recipe.plan(program);
    for (const spec of Object.values(plan.arrays)) spec.guards = 'none';
    requireRoom(plan.arrays, this.device);
    const arrays = this.pool.provide(plan.arrays, { fresh: true });
    logLaunches(this.session, program, stepsIn(plan.steps), arrays);
    report({ activity: hasHostLoop(plan.steps) ? 'running its loop' : 'running' });
    new BoundCase(this.session, program, arrays, () => undefined).run(plan.hasLoops ? plan.steps : stepsIn(plan.steps));
  }

  /** A case with its arrays filled, for launches that are not timed. */
  untimed(request: RoundRequest, report: Report): UntimedCase {
    const { session, device, programs, pool } = this;
    const recipe = recipeOf(request, device, programs);
    const built = programs.get(request.source, recipe.options, () => report({ activity: 'building' }));
    const plan = recipe.plan(built.program);
    requireRoom(plan.arrays, device);
    report({ activity: 'filling its arrays' });
    const bound = new BoundCase(session, built.program, pool.provide(plan.arrays, { fresh: true }), report);
    const check = (): true | null =>
      plan.check?.(bound, { reference: this.referenceInOwnPool(plan, report), blank: POISON }).metrics ? true : null;
    const passesCheck = (): boolean | null => unlessThrown<boolean | null>(check, false, WrongResult);
    return { session, device, programs, digests: pool.digests, recipe, built, plan, bound, passesCheck };
  }

  /** Other programs may leave no room for spare arrays. Then they go, and the work is tried once more. */
  withRoom<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof OutOfMemory) || this.isShortOfMemory) throw error;
      this.isShortOfMemory = true;
      this.pool.release();
      return work();
    }
  }

  releaseArrays(): void {
    this.pool.release();
  }

  /** Readies this process for another run, which finds the spare arrays still filled. */
  endRun(): void {
    this.programs.dropStateful();
    this.pool.spareBytes = Math.min(this.pool.spareBytes, IDLE_SHARE * this.device.memoryBytes);
    this.pool.provide({}, { fresh: false });
  }

  private planOf(request: RoundRequest, report: Report): Planned {
    this.pool.spareBytes = this.isShortOfMemory ? 0 : spareBytesOf(this.device, request.keepsArrays);
    const recipe = recipeOf(request, this.device, this.programs);
    if (!request.settled && this.device.kind !== 'cpu')
      expectWork(workloadOf(request).estimate(request.params, this.device).data);
    const build = lazy(() => {
      const built = this.programs.get(request.source, recipe.options, () => report({ activity: 'building' }));
      if (!request.settled) report({ activity: 'building', buildLog: built.program.log, buildSeconds: built.seconds });
      return built;
    });
    if (recipe.early && !request.settled) this.referenceDuring(build, recipe.early, report);
    const built = build();
    const plan = recipe.plan(built.program);
    built.keepsState ||= plan.keepsState;
    requireRoom(plan.arrays, this.device);
    return { request, built, plan, options: recipe.options };
  }

  private referenceDuring(build: () => void, early: NonNullable<Recipe['early']>, report: Report): void {
    requireRoom(early.arrays, this.device);
    report({ activity: CHECKING });
    inPhase('checking', () =>
      early.computeReference(() => {
        build();
        report({ activity: CHECKING });
      }),
    );
  }

  /** The arrays of a case `beside` it are kept, and shared where they are alike. */
  private makeReady({ request, built, plan, options }: Planned, report: Report, beside?: Plan): ReadyCase {
    const { session, device, pool } = this;
    const { settled } = request;
    if (!settled) report(this.describe(plan, request));
    // The first round runs the reference now, so that memory never holds two sets of arrays. Later ones seldom need it.
    let answers = settled ? undefined : this.references.outputsOf(plan.reference, pool, report);
    const reference = (): HostArrays => (answers ??= this.referenceInOwnPool(plan, report));

    report({ activity: 'filling its arrays' });
    const arrays = pool.provide(plan.arrays, { fresh: !settled, beside: beside?.arrays });
    const bound = new BoundCase(session, built.program, arrays, report);
    const flush = request.flushCache ? (this.cacheFlush ??= createCacheFlush(session, device)) : null;
    const hold = device.kind === 'cpu' ? null : (): Hold => (this.hold ??= new Hold(session));
    const { localBytes = 0 } = plan;
    const localPoison =
      localBytes >= LEAST_LOCAL_BYTES
        ? (this.localPoison ??= new LocalPoison(session, device)).launchFor(localBytes)
        : null;
    const rebuild = (): Program => this.programs.rebuild(request.source, options);
    return {
      built,
      plan,
      bound,
      sampler: new CaseSampler({
        bound,
        plan,
        flush,
        localPoison,
        hold,
        rebuild,
        digests: movesCachedData(plan, device) ? null : pool.digests,
      }),
      verifier: new Verifier({ bound, plan, localPoison, digests: pool.digests, reference, report }, settled?.digest),
    };
  }

  private referenceInOwnPool({ reference }: Plan, report: Report): HostArrays {
    const pool = new ArrayPool(this.session, this.device, this.pool.digests);
    try {
      return this.references.outputsOf(reference, pool, report);
    } finally {
      pool.release();
      report({ activity: CHECKING });
    }
  }

  /** Reads the card's sensors before its clocks drop again, then verifies the outputs of the timed launches. */
  private finishRound(
    { round, copies, wereAlike }: Sampled,
    ready: ReadyCase,
    request: RoundRequest,
    verifies = VERIFIED_PER_ROUND,
  ): Round {
    const { plan, bound, verifier } = ready;
    const started = performance.now();
    const sensed = this.sensors?.read();
    const secondsEach = median(round.samples) * (plan.repeats ?? 1);
    if (plan.isUntrusted || !request.settled) {
      verifier.afterTimedLaunches(copies);
      const seconds = request.roundSeconds * VERIFYING_ROUNDS[plan.isUntrusted ? 'untrusted' : 'trusted'];
      const verified = wereAlike ? round.samples.length : copies.length;
      if (plan.isUntrusted || !involvesHost(plan.steps)) verifier.again(verifies - verified, seconds, secondsEach);
      if (wereAlike === false) verifier.reproduceDifference(REPRODUCING_ROUNDS * request.roundSeconds);
    } else bound.requireIntactGuards();
    const subject = { ...ready, session: this.session, sensors: this.sensors, secondsEach };
    const readings = takeReadings(sensed, request.readings ?? [], subject);
    return { ...round, ...readings, extraSeconds: (round.extraSeconds ?? 0) + (performance.now() - started) / 1000 };
  }

  private describe(plan: Plan, { flushCache }: RoundRequest): Facts {
    const workingSet = sum(Object.values(plan.arrays), dataBytes);
    const types = Object.values(plan.arrays).map(({ type }) => type);
    return {
      precision: types.includes('double') ? 'fp64' : types.includes('float') ? 'fp32' : undefined,
      checkedAgainst: plan.checkedAgainst ?? 'reference',
      bytes: plan.bytes ?? null,
      flops: plan.flops ?? null,
      rates: plan.rates,
      notes: plan.notes ?? [],
      launches: shapesOf(plan),
      fitsInCache: !flushCache && !plan.ignoresCache && workingSet <= cacheBound(this.device),
      arraysKey: arraysKey(plan.arrays),
    };
  }
}

/** A checksum reads on other cores than wrote, which slows a CPU's next launch by a tenth while the arrays fit in cache. */
function movesCachedData({ arrays }: Plan, device: Device): boolean {
  const bytes = sum(Object.values(arrays), dataBytes);
  return device.kind === 'cpu' && bytes > ONE_CORE_BYTES && bytes <= 2 * cacheBound(device);
}

/** Whether the program has been launched in these shapes before. */
function noteLaunch({ built, plan }: Pick<ReadyCase, 'built' | 'plan'>): boolean {
  const shape = JSON.stringify(shapesOf(plan));
  const hasRun = built.launched.has(shape);
  built.launched.add(shape);
  return hasRun;
}

function shapesOf({ steps, hasLoops }: Plan): Facts['launches'] {
  return launchShapes(stepsIn(steps), hasLoops);
}
