<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Cpu from '@lucide/svelte/icons/cpu';
  import Gpu from '@lucide/svelte/icons/gpu';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { ReportCard } from '../../../app/present/card/report-card.ts';

  let { card, onopen }: { card: ReportCard; onopen: (workload: string) => void } = $props();

  /** Splitting on this leaves ratios, shares and figures with a unit at the odd places, but not a ratio that is noise. */
  const FIGURE = /((?<![\w=^.,])\d[\d,.]*(?:×| %| [mµn]?s\b| [\w/]+\/m?s\b))(?!(?: to [\d.]+×)? as fast \(within)/;

  const Icon = $derived(card.kind === 'cpu' ? Cpu : Gpu);
</script>

<section class="card" aria-label="Report card of {card.name}">
  <header class="row wrap">
    <span class="mark"><Icon size={22} /></span>
    <div class="grow">
      <h2 class="clip" title={card.name}>{card.name}</h2>
      <p class="muted small">{card.about}</p>
    </div>
    <span class={['badge', { bad: card.hasFailures }]}>{card.tally}</span>
  </header>
  {#each card.cautions as caution (caution)}
    <p class="row small caution"><TriangleAlert size={14} />{caution}</p>
  {/each}
  <div class="figures">
    {#each card.figures as { label, value, unit, uncertainty, detail, workload } (label)}
      <button onclick={() => onopen(workload)}>
        <span class="eyebrow">{label}</span>
        <span><strong>{value}</strong> {unit} <span class="muted small noise">{uncertainty}</span></span>
        <span class="muted small clip" title={detail}>{detail}</span>
      </button>
    {/each}
  </div>
  <ul>
    {#each card.answers as { question, text, kind, workload }, row (row)}
      <li>
        <button onclick={() => onopen(workload)}>
          <span class="question">{question}</span>
          <span class={{ muted: kind === 'unclear' }}>
            {#each text.split(FIGURE) as piece, at (at)}<span class={{ figure: at % 2 }}>{piece}</span>{/each}
          </span>
          <ChevronRight size={15} />
        </button>
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    overflow: hidden;
  }

  header {
    gap: 12px;
    padding: 16px 18px 12px;

    .grow {
      min-width: 240px;
    }
  }

  h2 {
    font-size: 19px;
    line-height: 1.3;
  }

  .mark {
    display: grid;
    width: 42px;
    height: 42px;
    border-radius: 10px;
    background: var(--accent);
    color: var(--on-accent);
    place-items: center;
  }

  .caution {
    padding: 0 18px 10px;
    color: var(--warn);
  }

  .figures {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 8px;
    padding: 0 18px 16px;

    button {
      display: grid;
      padding: 9px 12px;
      border-radius: 8px;
      background: var(--sunken);
      line-height: 1.35;
      text-align: left;

      &:hover {
        background: var(--accent-soft);
      }
    }
  }

  strong {
    font-size: clamp(18px, 1.9vw, 25px);
    font-weight: 650;
    letter-spacing: -0.02em;
  }

  .noise {
    white-space: nowrap;
  }

  li button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 2fr) auto;
    gap: 18px;
    width: 100%;
    padding: 8px 12px 8px 18px;
    border-top: 1px solid var(--line);
    outline-offset: -2px;
    line-height: 1.4;
    text-align: left;
    overflow-wrap: anywhere;

    &:hover {
      background: var(--sunken);
    }

    :global(svg) {
      align-self: center;
      color: var(--muted);
    }
  }

  .question {
    font-weight: 580;
  }

  .figure {
    color: var(--accent);
    font-weight: 620;
    white-space: nowrap;
  }
</style>
