<script lang="ts">
  import { keyNames } from '../kit/key-names'

  const { shortcut }: { shortcut: string } = $props()
</script>

<span>
  {#each keyNames(shortcut) as name (name)}<kbd>{name}</kbd>{/each}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    gap: 3px;
  }

  kbd {
    min-width: 22px;
    padding: 0 6px;
    border: 1px solid var(--border);
    border-radius: 5px;
    background: var(--sunken);
    color: var(--muted);
    font: var(--text-small) / 20px var(--font);
    text-align: center;
    white-space: nowrap;
  }
</style>
