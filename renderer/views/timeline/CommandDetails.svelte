<script lang="ts">
  import { formatSeconds } from '../../../app/model/format.ts';
  import { LANES, type TracedCommand } from '../../../app/model/results/timeline.ts';
  import Facts from '../../ui/Facts.svelte';

  let { command, number }: { command: TracedCommand; number: number } = $props();

  const time = (nanoseconds: number): string => (nanoseconds > 0 ? formatSeconds(nanoseconds / 1e9) : '0');

  /** Each timestamp comes with the time since the previous one, which rounding to three digits would hide. */
  const facts = $derived.by((): [string, string][] => {
    const { lane, called, queued, submitted, started, ended } = command;
    const all = {
      Called: lane === 'host' ? null : called,
      Queued: queued,
      Submitted: submitted,
      Started: started,
      Ended: ended,
    };
    const known = Object.entries(all).flatMap(([name, at]) => (at === null ? [] : { name, at }));
    return known.map(({ name, at }, step) => [
      name,
      time(at) + (step > 0 ? ` (+${time(at - known[step - 1].at)})` : ''),
    ]);
  });
</script>

<section class="card padded stack" aria-label="Command" aria-live="polite">
  <h3>
    {number}. {command.name}
    <span class="muted">· {LANES[command.lane]} · {time(command.ended - command.started)}</span>
  </h3>
  <Facts {facts} />
</section>

<style>
  section {
    flex: none;
    gap: 8px;
  }

  section :global(dl) {
    grid-template-columns: repeat(5, auto);
  }

  span {
    font-weight: 400;
  }
</style>
