<script lang="ts">
  import { timeUnit } from '../../../app/model/format.ts';
  import { LANES, spanOf, stagesOf, type Timeline } from '../../../app/model/results/timeline.ts';
  import { kindColours } from './colours.ts';

  let { timeline, zoom, picked = $bindable() }: { timeline: Timeline; zoom: number; picked: number } = $props();

  const TICKS_IN_VIEW = 7;

  const { commands } = $derived(timeline);
  const span = $derived(spanOf(timeline));
  const colourOf = $derived(kindColours());
  const lanes = $derived(
    Object.entries(LANES).filter(([id]) => id === 'host' || commands.some(({ lane }) => lane === id)),
  );
  const step = $derived.by(() => {
    const least = span / zoom / TICKS_IN_VIEW;
    const magnitude = 10 ** Math.floor(Math.log10(least));
    return magnitude * ([1, 2, 5].find((multiple) => multiple * magnitude >= least) ?? 10);
  });
  const ticks = $derived(Array.from({ length: Math.ceil(span / step - 0.4) }, (_, at) => at * step));
  const percent = (nanoseconds: number): string => `${(100 * nanoseconds) / span}%`;
  const tickLabel = (at: number): string => {
    const { unit, perSecond } = timeUnit(span / 1e9);
    return at === 0 ? '0' : `${Number(((at / 1e9) * perSecond).toPrecision(6))} ${unit}`;
  };
</script>

{#snippet bar(at: number, from: number, to: number, look: string)}
  <span
    class={['bar', look, { picked: at === picked }]}
    style:left={percent(from)}
    style:width={percent(to - from)}
    style:background={colourOf(commands[at].kind)}
    role="presentation"
    onpointerenter={() => (picked = at)}
  ></span>
{/snippet}

<div class="frame card" role="group" aria-label="Timeline" style:--zoom={zoom} style:--step={percent(step)}>
  <div class="lanes">
    <div class="line axis small muted" aria-hidden="true">
      <span class="name"></span>
      <span class="track">
        {#each ticks as at (at)}<span class="tick" style:left={percent(at)}>{tickLabel(at)}</span>{/each}
      </span>
    </div>
    {#each lanes as [id, name] (id)}
      <div class="line lane">
        <b class="name">{name}</b>
        <span class="track">
          {#each commands as { lane, called, returned, started, ended }, at (at)}
            {#if lane === id}
              {@render bar(at, started, ended, 'running')}
            {:else if id === 'host'}
              {@render bar(at, called, returned, 'call')}
            {/if}
          {/each}
        </span>
      </div>
    {/each}
  </div>
  {#each commands as command, at (at)}
    <button
      class={['line', { picked: at === picked }]}
      onpointerenter={() => (picked = at)}
      onfocus={() => (picked = at)}
      onclick={({ currentTarget }) =>
        currentTarget.querySelector('.running')?.scrollIntoView({ block: 'nearest', inline: 'center' })}
    >
      <span class="name clip small"><span class="muted number">{at + 1}</span> {command.name}</span>
      <span class="track">
        {#each stagesOf(command) as { name, from, to } (name)}{@render bar(at, from, to, name)}{/each}
      </span>
    </button>
  {/each}
</div>

<style>
  .frame {
    --names: 170px;
    flex: 0 1 auto;
    min-height: 150px;
    max-height: max(220px, 100vh - 420px);
    overflow: auto;
  }

  .lanes,
  button {
    width: calc(var(--names) + (100% - var(--names)) * var(--zoom));
  }

  .lanes {
    position: sticky;
    top: 0;
    z-index: 2;
    border-bottom: 1px solid var(--line-strong);
    background: var(--surface);
  }

  .line {
    display: flex;
    height: 22px;
    padding: 0 12px 0 0;
    background: var(--surface);
    outline-offset: -2px;

    &.picked {
      background: var(--accent-soft);
    }
  }

  .lane {
    height: 32px;
  }

  .name {
    position: sticky;
    left: 0;
    z-index: 1;
    flex: none;
    align-content: center;
    width: var(--names);
    padding-inline: 12px 8px;
    background: inherit;
  }

  .number {
    display: inline-block;
    min-width: 3ch;
    font-variant-numeric: tabular-nums;
  }

  .track {
    position: relative;
    flex: 1;
    background: linear-gradient(to right, var(--line) 1px, transparent 0) 0 0 / var(--step) 100%;
  }

  .tick {
    position: absolute;
    bottom: 0;
    padding-left: 5px;
    white-space: nowrap;
  }

  .bar {
    position: absolute;
    inset-block: 5px;
    min-width: 2px;
    border-radius: 2px;
  }

  .queued {
    inset-block: calc(50% - 0.5px);
    min-width: 0;
  }

  .submitted {
    inset-block: calc(50% - 2px);
    min-width: 0;
    opacity: 0.5;
  }

  .call {
    inset-block: 10px;
  }

  .lane .picked {
    outline: 1.5px solid var(--text);
  }
</style>
