<script lang="ts">
  import type { Layout } from '../../../app/model/workloads/layouts.ts';
  import { CELL, DRAWINGS, orderPaths } from './drawings.ts';

  /** Layouts that are not `chosen` are drawn faintly. */
  let { layouts, chosen = layouts }: { layouts: Layout[]; chosen?: Layout[] } = $props();
</script>

<ul>
  {#each layouts as layout (layout)}
    {const { caption, sheets, arrow } = DRAWINGS[layout]}
    <li class={{ faint: !chosen.includes(layout) }}>
      <svg viewBox="0 0 144 100" role="img" aria-label="Diagram of {layout}">
        {#each sheets as sheet (sheet)}
          <g transform={sheet.transform}>
            {#if sheet.frame}<rect class="frame" rx="4" {...sheet.frame} />{/if}
            {#each sheet.cells as { x, y, inGroup }, at (at)}
              <rect class={['cell', { inGroup }]} {x} {y} width={CELL} height={CELL} rx="2" />
            {/each}
            {#if !sheet.frame}
              {const { runs, jumps } = orderPaths(sheet)}
              <path d={jumps} class="jumps" /><path d={runs} />
            {/if}
          </g>
        {/each}
        {#if arrow}<path d={arrow} />{/if}
      </svg>
      <code>{layout}</code>
      <p class="muted small">{caption}</p>
    </li>
  {/each}
</ul>
<p class="legend muted">
  <span><i class="group"></i>One work-group</span>
  <span><i class="order"></i>Order in memory</span>
  <span><i class="image"></i>An image</span>
</p>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(max(96px, 100% / 6 - 10px), 1fr));
    gap: 10px;
  }

  svg {
    display: block;
    width: 100%;
    max-height: 132px;
    margin-bottom: 6px;
    border-radius: 8px;
    background: var(--sunken);
  }

  .faint svg {
    opacity: 0.4;
  }

  code {
    font-weight: 620;
  }

  li p {
    line-height: 1.35;
  }

  .cell {
    fill: color-mix(in srgb, var(--accent) 20%, var(--sunken));
  }

  .inGroup {
    fill: #ffc65c;
  }

  .frame {
    fill: var(--surface);
    stroke: var(--accent);
  }

  path {
    fill: none;
    stroke: var(--accent);
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.5;
  }

  .jumps {
    opacity: 0.55;
    stroke-width: 0.6;
  }

  .legend {
    margin-top: 8px;
  }

  .group {
    background: #ffc65c;
  }

  .order {
    height: 2px;
    background: var(--accent);
  }

  .image {
    border: 1px solid var(--accent);
    background: none;
  }
</style>
