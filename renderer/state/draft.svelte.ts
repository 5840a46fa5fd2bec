import { SvelteMap } from 'svelte/reactivity';
import * as z from 'zod';
import { can, realDevicesAmong, withOneApiPerCard } from '../../app/model/devices/device.ts';
import { OPTIONAL_READINGS, readingIdSchema } from '../../app/model/results/readings.ts';
import { DEFAULT_TIMEOUT_SECONDS, type RunRequest } from '../../app/model/results/run.ts';
import { axisValuesSchema, type AxisValue, type AxisValues } from '../../app/model/workloads/workload.ts';
import { recall, remember } from './remembered.ts';
import { session } from './session.svelte.ts';

const STORAGE_KEY = 'run-form';

const formSchema = z.object({
  workload: z.string().default(''),
  /** For each workload, only the axes that the user has set: the rest follow the defaults. */
  axes: z.record(z.string(), axisValuesSchema).default({}),
  /** Null means every device. */
  devices: z.array(z.string()).nullable().default(null),
  quick: z.boolean().default(false),
  flushCache: z.boolean().default(false),
  readings: z.array(readingIdSchema).default([]),
  timeoutSeconds: z.number().default(DEFAULT_TIMEOUT_SECONDS),
});
type Form = z.infer<typeof formSchema>;

/** The form for a new run. It outlives its view, and a restart. */
class Draft {
  form = $state.raw<Form>(recall(STORAGE_KEY, formSchema) ?? formSchema.parse({}));
  /** It names one run, so it is not remembered, and goes when that run starts. */
  label = $state('');
  /** For each axis whose box still holds text that was refused, the reason. */
  readonly refusals = new SvelteMap<string, string>();

  workload = $derived(session.workloads.find(({ id }) => id === this.form.workload) ?? session.workloads[0]);

  /** Axes that another version of Weir had are left out. */
  axes: AxisValues = $derived(
    Object.fromEntries(
      Object.entries(this.form.axes[this.workload.id] ?? {}).filter(([id]) =>
        this.workload.axes.some((axis) => axis.id === id),
      ),
    ),
  );

  /** Where every remembered device has gone, those that are here take their place. */
  deviceIds = $derived.by(() => {
    const here = withOneApiPerCard(realDevicesAmong(session.devices.filter(({ host }) => !host))).map(({ id }) => id);
    const chosen = session.devices.map(({ id }) => id).filter((id) => this.form.devices?.includes(id));
    return chosen.length > 0 || this.form.devices?.length === 0 ? chosen : here;
  });

  /** Those that a chosen device can take. */
  offeredReadings = $derived(
    OPTIONAL_READINGS.filter(({ needs }) =>
      session.devices.some((device) => this.deviceIds.includes(device.id) && can(device, needs)),
    ),
  );

  get request(): RunRequest {
    const { quick, flushCache, timeoutSeconds } = this.form;
    const sweeps = [{ workload: this.workload.id, axes: this.axes }];
    const readings = this.offeredReadings.map(({ id }) => id).filter((id) => this.form.readings.includes(id));
    return {
      sweeps,
      devices: this.deviceIds,
      quick,
      flushCache,
      readings: readings.length > 0 ? readings : undefined,
      timeoutSeconds,
      label: this.label.trim(),
    };
  }

  change(changes: Partial<Form>): void {
    this.form = { ...this.form, ...changes };
    remember(STORAGE_KEY, this.form);
  }

  setAxes(axes: AxisValues): void {
    this.change({ axes: { ...this.form.axes, [this.workload.id]: axes } });
  }

  /** Undefined returns the axis to its default. */
  setAxis(id: string, values: AxisValue[] | undefined): void {
    const others = Object.fromEntries(Object.entries(this.axes).filter(([other]) => other !== id));
    this.setAxes(values ? { ...others, [id]: values } : others);
  }

  /** Fills the form from an earlier run. */
  adopt(request: RunRequest, workload: string): void {
    const {
      devices,
      quick = false,
      flushCache = false,
      readings = [],
      timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
    } = request;
    this.change({ workload, devices, quick, flushCache, readings, timeoutSeconds });
    // Axes on which a default run's parts differ stay unset, or the form would ask for their whole product.
    const sweeps = request.sweeps.filter((sweep) => sweep.workload === workload);
    const isShared = ([id, values]: [string, AxisValue[]]): boolean =>
      sweeps.every(({ axes }) => String(axes[id]) === String(values));
    this.setAxes(Object.fromEntries(Object.entries(axisValuesIn(request, workload)).filter(isShared)));
  }
}

/** Every value that any of a workload's sweeps gives each axis. */
export function axisValuesIn({ sweeps }: RunRequest, workload: string): AxisValues {
  const merged: AxisValues = {};
  for (const sweep of sweeps.filter((each) => each.workload === workload)) {
    for (const [id, values] of Object.entries(sweep.axes)) {
      const known = merged[id] ?? [];
      merged[id] = [...known, ...values.filter((value) => !known.includes(value))];
    }
  }
  return merged;
}

export const draft = new Draft();
