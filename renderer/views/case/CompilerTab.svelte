<script lang="ts">
  import type { CompilerReport } from '../../../app/model/devices/compiler.ts';
  import { kernelsTable } from '../../../app/present/compiler-tables.ts';
  import CodeBlock from '../../ui/CodeBlock.svelte';
  import PlainTable from '../../ui/PlainTable.svelte';

  let { report }: { report: CompilerReport } = $props();
</script>

{#if report.remarks.length > 0}
  <h3>Remarks</h3>
  <ul>
    {#each report.remarks as remark, at (at)}<li class="prose">{remark}</li>{/each}
  </ul>
{/if}
<h3>Resources</h3>
<PlainTable table={kernelsTable(report)} label="Kernels" />
<p class="muted small">
  Only what this driver tells. Local memory is for each work-group, and any other figure for each work-item.
</p>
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
