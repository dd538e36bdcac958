<!-- @component A list that shows its rows a page at a time, so that it opens at once however long it is. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'

  interface Props {
    items: readonly Item[]
    keyOf: (item: Item) => string
    /** Said when there are none. */
    empty: string
    row: Snippet<[Item]>
  }

  const PAGE = 100

  const { items, keyOf, empty, row }: Props = $props()
  let shown = $state(PAGE)
</script>

{#if items.length === 0}
  <p class="muted">{empty}</p>
{:else}
  <div role="list" class="stack">
    {#each items.slice(0, shown) as item (keyOf(item))}{@render row(item)}{/each}
  </div>
  {#if items.length > shown}<Button onclick={() => (shown += PAGE)}>{t('Show more')}</Button>{/if}
{/if}

<style>
  div {
    gap: var(--space-2);
  }
</style>
