<!-- @component Boards as cards, or as rows with what a search found in them. More are added on scrolling. -->
<script lang="ts">
  import type { BoardRecord } from '../../core/storage/library/library'
  import BoardCard from './BoardCard.svelte'
  import { onceInView } from './in-view'

  /** Each card's link takes key derivations, so a screenful is added over a few frames. */
  const PAGE = 8

  const { records, terms = [] }: { records: readonly BoardRecord[]; terms?: readonly string[] } = $props()
  const search = $derived(terms.join(' '))
  // Another search starts again from one page.
  let limit = $derived.by(() => {
    void search
    return PAGE
  })
</script>

<ul class={{ found: search }}>
  {#each records.slice(0, limit) as record (record.id)}<BoardCard {record} {terms} />{/each}
</ul>
{#key `${limit} ${search}`}
  {#if limit < records.length}<div class="end" {@attach onceInView(() => (limit += PAGE))}></div>{/if}
{/key}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(232px, 1fr));
    gap: var(--space-4);
    padding: 0;
    list-style: none;
  }

  .found {
    grid-template-columns: minmax(0, 860px);
    gap: var(--space-2);
  }

  /* It reaches up over the last rows, so that more arrive before the end is in sight. */
  .end {
    height: 400px;
    margin-top: -400px;
    pointer-events: none;
  }

  @media (max-width: 719px) {
    ul {
      grid-template-columns: minmax(0, 1fr);
      gap: var(--space-2);
    }
  }
</style>
