<script lang="ts">
  import type { Table } from '../../app/model/table.ts';

  let { table, label }: { table: Table; label: string } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
<div role="group" aria-label={label} tabindex="0">
  <table>
    <thead>
      <tr>
        {#each table.columns as { title, isNumeric }, at (at)}
          <th scope="col" class={{ numeric: isNumeric }}>{title}</th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each table.rows as { cells, startsGroup }, row (row)}
        <tr class={{ first: startsGroup }}>
          {#each cells as { text, aside, tone }, at (at)}
            <td class={{ numeric: table.columns[at].isNumeric }} data-tone={tone}>
              {text}
              {#if aside}<span class="muted small">{aside}</span>{/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    overflow-x: auto;
  }

  table {
    width: 100%;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }

  th,
  td {
    padding: 6px 10px;
    border-bottom: 1px solid var(--line);
    text-align: left;
  }

  th {
    color: var(--muted);
    font-size: 12px;
    font-weight: 500;
  }

  tr:last-child td {
    border-bottom: 0;
  }

  .first td {
    border-top: 1px solid var(--line-strong);
  }

  .numeric {
    text-align: right;
    white-space: nowrap;
  }

  [data-tone='good'] {
    color: var(--good);
  }

  [data-tone='warn'] {
    color: var(--warn);
  }

  [data-tone='bad'] {
    color: var(--bad);
  }

  [data-tone='muted'] {
    color: var(--muted);
  }
</style>
