<script lang="ts">
  import { kernelsTable } from '../../../app/analysis/compiler-tables.ts';
  import type { CompilerReport } from '../../../app/model/compiler.ts';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import PlainTable from '../../ui/PlainTable.svelte';

  let { report }: { report: CompilerReport } = $props();
</script>

<PlainTable table={kernelsTable(report)} label="Kernels" />
<p class="muted small">Registers and private memory are for each work-item, local memory for each work-group.</p>
{#if report.remarks.length > 0}
  <h3>Remarks</h3>
  <ul>
    {#each report.remarks as remark, at (at)}<li class="prose">{remark}</li>{/each}
  </ul>
{/if}
{#if report.listing}
  <h3>{report.listing.language}</h3>
  <CodeBlock label="listing" text={report.listing.text} />
{:else}
  <p class="muted">This driver gave no listing of its code.</p>
{/if}

<style>
  ul {
    padding-left: 18px;
    list-style: disc;
  }
</style>
