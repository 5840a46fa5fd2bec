<script lang="ts">
  import type { BlockOf } from '../../../app/present/section.ts';
  import { highlight } from '../../ui/highlight.ts';
  import type { Host } from './host.ts';

  let { block, lines }: { block: BlockOf<'source'>; lines: Host['lines'] } = $props();

  const { file } = $derived(block);
  // Line by line, since a gap may have taken the end of a comment.
  const tokens = $derived(block.lines.map(({ text }) => highlight(text, 'opencl').flat()));
  const revealed = $derived(lines?.revealed);

  const revealing = (line: number) => (element: HTMLElement) => {
    if (revealed?.file === file && revealed.line === line) element.scrollIntoView({ block: 'nearest' });
  };
</script>

<div class="well outlined mono" role="group" aria-label="Cost by line of {file}">
  <p class="muted">{file}</p>
  {#each block.lines as { line, tint, share, causes, followsGap, hasAccess }, at (line)}
    <svelte:element
      this={hasAccess ? 'button' : 'div'}
      role={hasAccess ? 'button' : undefined}
      class={[
        'line',
        tint > 0 && `tint-${tint}`,
        { gap: followsGap, drawn: revealed?.file === file && revealed.line === line },
      ]}
      onclick={hasAccess ? () => lines?.chooseLine({ file, line }) : undefined}
      {@attach revealing(line)}
    >
      <span class="number">{line}</span>
      <span class="grow prose">
        {#each tokens[at] as token, position (position)}<span class={token.kind}>{token.text}</span>{/each}
      </span>
      <b>{share}</b>
      {#if causes.length > 0}<span class="causes"><span class="badge bad">{causes.join(', ')}</span></span>{/if}
    </svelte:element>
  {/each}
</div>

<style>
  .well {
    padding-inline: 0;
    line-height: 20px;
    tab-size: 4;
  }

  p {
    padding: 0 12px 4px;
    overflow-wrap: anywhere;
  }

  .line {
    display: flex;
    flex-wrap: wrap;
    gap: 0 10px;
    width: 100%;
    padding: 0 10px 0 4px;
    outline-offset: -2px;
    scroll-margin: 60px;
  }

  button:hover {
    box-shadow: inset 3px 0 var(--line-strong);
  }

  .number {
    min-width: 28px;
    text-align: right;
  }

  div > .number {
    color: var(--muted);
  }

  b,
  .causes {
    font-family: var(--sans);
  }

  .causes {
    flex-basis: 100%;
    padding: 0 0 3px 38px;
  }

  .gap {
    margin-top: 6px;
    padding-top: 6px;
    border-top: 1px dashed var(--line-strong);
  }
</style>
