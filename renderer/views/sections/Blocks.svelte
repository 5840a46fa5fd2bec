<script lang="ts">
  import { cautionOf, type Block } from '../../../app/present/section.ts';
  import Chart from '../../charts/Chart.svelte';
  import Callout from '../../ui/Callout.svelte';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import Facts from '../../ui/Facts.svelte';
  import Table from '../../ui/Table.svelte';
  import Warnings from '../../ui/Warnings.svelte';
  import CeilingsOffer from './CeilingsOffer.svelte';
  import Figures from '../figures/Figures.svelte';
  import LayoutDiagrams from '../layouts/LayoutDiagrams.svelte';
  import Accesses from './Accesses.svelte';
  import Answer from './Answer.svelte';
  import Causes from './Causes.svelte';
  import type { Host } from './host.ts';
  import Picker from './Picker.svelte';
  import SectionFrame from './SectionFrame.svelte';
  import Steps from './Steps.svelte';
  import Tiles from './Tiles.svelte';
  import TintedSource from './TintedSource.svelte';

  interface Props {
    blocks: Block[];
    host?: Host;
    /** They lie on the page itself, where each section is a card. */
    asCards?: boolean;
  }
  let { blocks, host = {}, asCards = false }: Props = $props();

  /** Blocks come and go in a live run. Keyed by place, an open fold or a slider would lose its state to a neighbour. */
  function keyed(some: Block[]): [key: string, block: Block][] {
    const counts: Record<string, number> = {};
    return some.map((block) => {
      const name = block.kind === 'section' ? `section ${block.title}` : block.kind;
      counts[name] = (counts[name] ?? 0) + 1;
      return [`${counts[name]} ${name}`, block];
    });
  }
</script>

<!-- The window's printer of sections. -->
{@render print(blocks, !asCards)}

<!-- `title` names a chart for those who cannot see it. -->
{#snippet print(some: Block[], isInner: boolean, title?: string)}
  {#each keyed(some) as [key, block] (key)}
    {#if block.kind === 'section'}
      <SectionFrame section={block} {isInner}>
        {@render print(block.blocks, true, block.isAnswer ? undefined : block.title)}
      </SectionFrame>
    {:else if block.kind === 'text' && block.isMessage}
      <Callout tone={block.tone === 'warn' || block.tone === 'bad' ? block.tone : 'plain'} text={block.text} />
    {:else if block.kind === 'text'}
      <p class={['prose', { small: block.tone === 'muted' }]} data-tone={block.tone}>{block.text}</p>
    {:else if block.kind === 'list'}
      <ul>
        {#each block.items as item, place (place)}<li class="prose">{item}</li>{/each}
      </ul>
    {:else if block.kind === 'warnings'}
      <Warnings lines={block.lines} />
    {:else if block.kind === 'answer'}
      <Answer answer={block} />
    {:else if block.kind === 'picker'}
      <Picker options={block.options} {print} />
    {:else if block.kind === 'causes'}
      <Causes causes={block.causes} lines={host.lines} />
    {:else if block.kind === 'accesses'}
      <Accesses options={block.options} lines={host.lines} {print} />
    {:else if block.kind === 'source'}
      <TintedSource {block} lines={host.lines} />
    {:else if block.kind === 'explorer'}
      {@render host.explorer?.()}
    {:else if block.kind === 'layouts'}
      <div><LayoutDiagrams layouts={block.layouts} /></div>
    {:else if block.kind === 'ceilings'}
      <CeilingsOffer run={block.run} results={block.results} />
    {:else if block.kind === 'facts'}
      <Facts facts={block.facts} />
    {:else if block.kind === 'tiles'}
      <Tiles tiles={block.tiles} look={block.look} {host} />
    {:else if block.kind === 'table'}
      <Table table={block.table} label={block.label} noun={host.noun} onopen={host.openCase} onorder={host.onorder} />
      {#if block.footnote}<p class="muted small">{block.footnote}</p>{/if}
    {:else if block.kind === 'code'}
      {#if block.title}<p class="eyebrow">{block.title}</p>{/if}
      <CodeBlock label={block.label} text={block.text} language={block.language} />
    {:else if block.kind === 'chart'}
      <Chart
        chart={block.chart}
        height={block.height}
        description={title && `${title}. The table has the figures.`}
        onpick={host.openCase}
      />
      {#if cautionOf(block.chart)}<p class="small" data-tone="warn">{cautionOf(block.chart)}</p>{/if}
    {:else if block.kind === 'figures'}
      <Figures figures={block.figures} />
    {:else if block.kind === 'steps'}
      <Steps {block} />
    {:else if block.kind === 'columns'}
      <div class="columns">
        {#each block.columns as column, place (place)}<div class="stack">{@render print(column, true)}</div>{/each}
      </div>
    {:else}
      {@render print(block.entries, true)}
    {/if}
  {/each}
{/snippet}

<style>
  ul {
    padding-left: 18px;
    list-style: disc;
  }

  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
    gap: 14px 28px;

    .stack {
      min-width: 0;
      gap: 5px;
    }
  }
</style>
