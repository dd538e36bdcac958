<!-- @component What waits on a board. It lies over the card's picture, unless the card sets `--marks` to `static`. -->
<script lang="ts">
  import type { News } from '../../core/changes/news'
  import { t } from '../../core/language/translate'

  const { news }: { news: News } = $props()
  const { changes, mentions } = $derived(news)
</script>

{#if changes > 0 || mentions.length > 0}
  <div>
    {#if mentions.length > 0}
      <span class="mention">
        {t('{count, plural, one {# mention} other {# mentions}}', { count: mentions.length })}
      </span>
    {/if}
    {#if changes > 0}
      <span>{t('{count, plural, one {# change} other {# changes}}', { count: changes })}</span>
    {/if}
  </div>
{/if}

<style>
  div {
    position: var(--marks);
    top: var(--space-1);
    left: var(--space-2);
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
    margin-top: var(--space-1);
    pointer-events: none;
  }

  span {
    padding: 1px var(--space-2);
    border: 1px solid var(--accent);
    border-radius: 99px;
    background: var(--accent-soft);
    color: var(--accent);
    font-size: var(--text-small);
    font-weight: 600;
  }

  .mention {
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
