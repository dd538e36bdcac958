<!-- @component Whose hand is up and who is done, as two counts that open their lists. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check'
  import { atom } from 'nanostores'
  import type { Board } from '../../core/board/board'
  import { t } from '../../core/language/translate'
  import type { Agenda } from '../../workshop/agenda/agenda'
  import { whoIsDone } from '../../workshop/agenda/done'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { Presenting } from '../../workshop/presenting/presenting'
  import type { Participant } from '../../workshop/room-state'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import Popover from '../kit/Popover.svelte'
  import { nameOf } from '../sharing/wording'

  const MOST_SPOKEN = 8

  const { board, presenting, agenda }: { board: Board; presenting: Presenting; agenda?: Agenda } = $props()
  const { hands, roomState } = $derived(presenting)
  const { queue } = $derived(hands)
  const { others } = $derived(roomState)
  const position = $derived(agenda?.position ?? atom(null))
  const progress = $derived($position && whoIsDone($others, $position, facilitationOf(board)))
  const done = $derived(progress?.done.length ?? 0)
  const count = $derived(done + (progress?.working.length ?? 0))
  const label = $derived(t('{done} of {count} done', { done, count }))

  const called = (who: Participant | null): string => (who ? nameOf({ profile: who }) : t('You'))
  // A screen reader would read out a whole hall at each new hand.
  const spoken = $derived([
    ...$queue.slice(0, MOST_SPOKEN).map(called),
    ...($queue.length > MOST_SPOKEN ? [`+${$queue.length - MOST_SPOKEN}`] : []),
  ])
  const raised = $derived(t('Hands up: {names}', { names: spoken.join(', ') }))
</script>

{#snippet names(title: string, people: readonly Participant[])}
  {#if people.length > 0}
    <h3>{title}</h3>
    <ul>
      {#each people as person (person.id)}<li class="truncated">{called(person)}</li>{/each}
    </ul>
  {/if}
{/snippet}

<span class="visually-hidden" role="status">{$queue.length > 0 ? raised : ''}</span>
{#if $queue.length > 0}
  <Popover label={t('Raised hands')} side="top">
    {#snippet trigger(props)}
      <IconButton {...props} label={t('Raised hands')}>
        <span class="count raised">✋ {$queue.length}</span>
      </IconButton>
    {/snippet}
    <div class="list">
      <ol>
        {#each $queue as who (who?.id)}<li><bdi>{called(who)}</bdi></li>{/each}
      </ol>
      <Button onclick={() => hands.lowerAll()}>{t('Lower all')}</Button>
    </div>
  </Popover>
{/if}

{#if progress && count > 0}
  <Popover {label} side="top">
    {#snippet trigger(props)}
      <IconButton {...props} {label}>
        <span class={['count', { all: done === count }]}><CircleCheck />{done}/{count}</span>
      </IconButton>
    {/snippet}
    <div class="list">
      {@render names(t('Still working'), progress.working)}
      {@render names(t('Done'), progress.done)}
    </div>
  </Popover>
{/if}

<style>
  .count {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    height: 100%;
    padding-inline: 6px;
    border-radius: var(--radius);
    font-variant-numeric: tabular-nums;
    font-weight: 500;
    white-space: nowrap;
  }

  .raised {
    height: var(--control);
    background: var(--warning-soft);
  }

  .all {
    color: var(--success);
  }

  .list {
    display: grid;
    gap: var(--space-2);
    min-width: 160px;
    max-width: 260px;
    max-height: 50dvh;
    overflow: auto;
    overflow-wrap: anywhere;
  }

  h3 {
    color: var(--muted);
    font-size: var(--text-small);
    font-weight: 500;
  }

  ul {
    min-width: 0;
    padding: 0;
  }

  ol {
    padding-inline-start: var(--space-5);
  }
</style>
