<script lang="ts">
  /** A fact without a value is left out. */
  let { facts }: { facts: [name: string, value: string | null | undefined | false][] } = $props();
</script>

<dl>
  {#each facts.filter(([, value]) => value) as [name, value], position (position)}
    <div>
      <dt class="muted small">{name}</dt>
      <dd class="prose">{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(170px, 1fr));
    gap: 12px 20px;
  }
</style>
