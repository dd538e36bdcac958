<!-- @component The texts of one board that a search found. Each opens the board there. -->
<script lang="ts">
  import type { Place } from '../../core/access/place'
  import { t } from '../../core/language/translate'
  import type { Hit } from './search'

  interface Props {
    hits: readonly Hit[]
    count: number
    linkTo: (place: Place) => string
  }

  const { hits, count, linkTo }: Props = $props()
</script>

<div>
  {#each hits as { place, before, match, after }, index (index)}
    <a class="truncated" dir="auto" href={linkTo(place)}>{before}<mark>{match}</mark>{after}</a>
  {/each}
  {#if count > hits.length}<p class="muted">{t('and {count} more', { count: count - hits.length })}</p>{/if}
</div>

<style>
  div {
    display: grid;
    margin-top: var(--space-1);
  }

  a {
    position: relative;
    margin-left: calc(-1 * var(--space-1));
    padding: 2px var(--space-1);
    border-radius: 4px;
    color: inherit;
    text-decoration: none;
  }

  a:hover {
    background: var(--hover);
  }

  mark {
    border-radius: 2px;
    background: var(--warning-soft);
    color: inherit;
    font-weight: 600;
  }

  p {
    font-size: var(--text-small);
  }
</style>
