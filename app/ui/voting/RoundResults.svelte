<!-- @component What came of one vote or poll, as a list with bars. -->
<script lang="ts">
  import { paintOf } from '../../core/board/palette'
  import type { Board } from '../../core/board/board'
  import type { Shape } from '../../core/board/shape'
  import type { Round } from '../../core/board/voting/rounds'
  import { shareText } from '../../core/board/voting/wording'
  import { t } from '../../core/language/translate'
  import LongList from '../workshop/LongList.svelte'
  import { originOf, votesText, wordsOf } from '../workshop/wording'

  const { board, round, onchoose }: { board: Board; round: Round; onchoose?: (shape: Shape) => void } =
    $props()
  const isVote = $derived(round.spec.kind === 'dots')
  const full = $derived((isVote ? round.results[0]?.count : round.voters) || 1)
  /** Of nine cards, a team plays two or three. */
  const shown = $derived(round.results.filter(({ count }) => count > 0 || round.spec.kind !== 'cards'))
</script>

<LongList items={round.voters === 0 ? [] : shown} keyOf={({ key }) => key} empty={t('Nobody voted.')}>
  {#snippet row({ label, count, rank, shape })}
    {const origin = $derived(shape && originOf(shape, board))}
    {#snippet words()}
      <span dir="auto">{isVote ? `${rank}. ` : ''}{shape ? wordsOf(shape) : label}</span>
      {#if origin}<small class="muted" dir="auto">{origin}</small>{/if}
    {/snippet}
    <div
      role="listitem"
      class={{ first: rank === 1 }}
      style:--note={shape && paintOf(shape.fill, 'note', 'light')}
    >
      {#if shape && onchoose}
        <button type="button" class="words" onclick={() => onchoose(shape)}>{@render words()}</button>
      {:else}
        <p class="words">{@render words()}</p>
      {/if}
      <strong>{isVote ? votesText(count) : `${count} · ${shareText(count, round)}`}</strong>
      <span class="track"><span style:width="{(100 * count) / full}%"></span></span>
    </div>
  {/snippet}
</LongList>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-1) var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
    box-shadow: inset 6px 0 var(--note, transparent);
  }

  .words {
    display: grid;
    min-height: 24px;
    text-align: start;
  }

  small {
    font-size: 0.85em;
  }

  strong {
    color: var(--muted);
    font-weight: 600;
    white-space: nowrap;
  }

  .first strong {
    color: var(--accent);
  }

  .track {
    display: flex;
    grid-column: 1 / 3;
    height: 0.45em;
    overflow: hidden;
    border-radius: 0.25em;
    background: var(--border);
  }

  .track > span {
    background: var(--accent);
    opacity: 0.55;
  }

  .first .track > span {
    opacity: 1;
  }
</style>
