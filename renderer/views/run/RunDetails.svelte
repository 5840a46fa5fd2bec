<script lang="ts">
  import { reproduceCommands } from '../../../app/model/command-line.ts';
  import { deviceLabel, platformLabel } from '../../../app/model/devices/device.ts';
  import { formatDuration } from '../../../app/model/format.ts';
  import type { RunHeader } from '../../../app/model/results/run.ts';
  import { machineFacts } from '../../../app/present/machines.ts';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import Facts from '../../ui/Facts.svelte';

  let { run }: { run: RunHeader } = $props();

  const took = $derived(run.finishedAt && (Date.parse(run.finishedAt) - Date.parse(run.startedAt)) / 1000);
</script>

<section class="card padded stack">
  <h2>How it was measured</h2>
  <Facts
    facts={[
      ...machineFacts(run),
      ...run.devices.map((device): [string, string] => [
        platformLabel(device),
        `${deviceLabel(device, run.devices)}, driver ${device.driver}`,
      ]),
      ['Sampling', `${run.request.quick ? 'Quick' : 'Full'}${run.request.flushCache ? ', cache flushed' : ''}`],
      ['Took', took ? formatDuration(took) : null],
      ['Weir', run.weirVersion],
    ]}
  />
  <CodeBlock label="the command that repeats this run" language="options" text={reproduceCommands(run).join('\n')} />
</section>
