<script lang="ts">
  import type { OutputPage } from '../../../../app/model/results/outputs.ts';
  import { formatValue } from './format.ts';

  let { name, page }: { name: string; page: OutputPage } = $props();
</script>

<div class="table-scroll">
  <table class={['mono', { fields: page.headings }]} aria-label="Values of {name}">
    <thead>
      <tr>
        <th class="number">{page.isWrapped || page.headings ? 'index' : 'row'}</th>
        {#each page.columns as column, at (column)}
          <th class="number">{page.headings?.[at] ?? `${page.isWrapped ? '+' : ''}${column}`}</th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each page.rows as row, at (row)}
        <tr>
          <th scope="row" class="number">{page.isWrapped ? row * page.columnCount : row}</th>
          {#each page.cells[at] as value, column (column)}
            <td class="number" data-tone={Number.isFinite(value) ? undefined : 'bad'} title={value?.toString()}>
              {value === null ? '' : formatValue(value, 5)}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  table :is(th, td) {
    padding: 2px 3px;
    font-size: 11.5px;
  }

  .fields :is(th, td) {
    padding-left: 10px;
  }
</style>
