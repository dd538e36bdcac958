<!-- @component What changed, to step through: what this person has not seen, or all of the last days. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import ChevronUp from '@lucide/svelte/icons/chevron-up'
  import type { ReadableAtom } from 'nanostores'
  import { onMount, untrack } from 'svelte'
  import type { Bounds } from '../../core/board/geometry/bounds'
  import { nextTask } from '../../core/board/next-task'
  import { bringBackDeleted } from '../../core/board/recovery'
  import { changesIn, writesSince } from '../../core/changes/changes'
  import { unseenChanges, unseenWrites } from '../../core/changes/news'
  import type { Rivalry } from '../../core/changes/wordings'
  import { t } from '../../core/language/translate'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import type { Editor } from '../../editor/editor'
  import type { Unseen } from '../../workshop/changes/unseen'
  import SidePanel from '../chrome/SidePanel.svelte'
  import { show } from '../chrome/slots'
  import { following } from '../history/following'
  import { showBroughtBack } from '../history/show-brought-back'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import { wordsOf } from '../workshop/wording'
  import ChangeRow from './ChangeRow.svelte'
  import Highlights from './Highlights.svelte'
  import { isOnScreen } from './on-screen'
  import { stepsFor, type Step } from './steps'
  import { isReviewing, summaryOf } from './summary'
  import { deedsText } from './wording'
  import WordingChoice from './WordingChoice.svelte'

  interface Props {
    editor: Editor
    stored: StoredBoard
    unseen: Unseen
    rivalries: ReadableAtom<readonly Rivalry[]>
    /** The shape whose wordings to show first. */
    first: ReadableAtom<string | undefined>
    onclose: () => void
  }

  const DAY = 86_400_000
  const PAGE = 50
  const MOST_RIVALRIES = 5
  /** Words are not to be read at less. */
  const LEAST_ZOOM = 0.4
  const KEY_STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 }

  const { editor, stored, unseen, rivalries, first, onclose }: Props = $props()
  const { board, view } = $derived(editor)
  const { mayChangeAll } = $derived(facilitationOf(board))
  const { people } = $derived(unseen)
  const options = [
    { value: 0, label: t('Unseen') },
    ...[1, 7, 30].map((days) => ({
      value: days,
      label: t('{count, plural, one {# day} other {# days}}', { count: days }),
    })),
  ]
  let days = $state(untrack(() => (unseen.changes.get().length > 0 || $first ? 0 : 7)))
  /** The list keeps to what was unseen as it opened, and what comes while it is open. */
  const before = untrack(() => unseen.seen.get())

  function read(span: number): { steps: Step[]; writes: ReturnType<typeof writesSince> } {
    const { doc, traces } = board
    const writes = span ? writesSince(traces, Date.now() - span * DAY) : unseenWrites(doc, before)
    const changes = span ? changesIn(board, writes) : unseenChanges(board, before, unseen.me.get())
    return { steps: stepsFor(board, changes), writes }
  }

  const listed = $derived(((span) => untrack(() => following(board, () => read(span))))(days))
  const { steps, writes } = $derived($listed)
  const summary = $derived(
    summaryOf(
      steps.map(({ change }) => change),
      $people,
      days ? null : before.at,
    ),
  )
  const rivals = $derived(
    $rivalries
      .toSorted((a, b) => Number(b.shape === $first) - Number(a.shape === $first))
      .slice(0, MOST_RIVALRIES),
  )
  let currentId = $state<string>()
  /** Where the current change was, in case it leaves the list, as one that is brought back does. */
  let lastIndex = -1
  const index = $derived(steps.findIndex(({ id }) => id === currentId))
  const current = $derived(steps[index])
  /** A long list shows the rows around the current one, so that a step costs the same anywhere in it. */
  let rows = $state({ from: 0, to: PAGE })

  function showOnBoard(bounds: Bounds | undefined): void {
    const fitted = bounds && view.fitting(bounds)
    if (fitted && view.zoom < Math.min(LEAST_ZOOM, fitted.zoom)) view.glideTo(fitted)
    else if (bounds) view.reveal(bounds)
  }

  function goTo(at: number): void {
    const step = steps[at]
    if (!step) return
    ;[currentId, lastIndex] = [step.id, at]
    if (at < rows.from || at >= rows.to) rows = { from: Math.max(0, at - PAGE / 2), to: at + PAGE / 2 }
    showOnBoard(step)
  }

  function stepBy(by: number): void {
    const from = index >= 0 ? index : by > 0 ? Math.max(lastIndex - 1, -1) : Math.max(lastIndex, 0)
    goTo((from + by + steps.length) % steps.length)
  }

  function turnTo(span: number): void {
    ;[days, currentId, lastIndex, rows] = [span, undefined, -1, { from: 0, to: PAGE }]
  }

  function bringBack({ change }: Step): void {
    const ids = new Set(change.shapes)
    bringBackDeleted(board, ids)
    showBroughtBack(editor, ids)
  }

  function onkeydown(event: KeyboardEvent): void {
    const [by, target] = [KEY_STEPS[event.key], event.target as Element]
    if (!by || !target.closest('[data-side-panel]') || target.matches('input')) return
    event.preventDefault()
    stepBy(by)
  }

  onMount(() => {
    let hide: (() => void) | undefined
    isReviewing.set(true)
    // Once the panel has taken its room.
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => {
        hide = show('canvas', Highlights, { editor, highlights: () => steps, current: () => current })
        const rival = board.get($first ?? (days === 0 ? rivals[0]?.shape : '') ?? '')
        if (rival) showOnBoard(rival)
        else if (days === 0) goTo(0)
      })
    })
    return () => {
      cancelAnimationFrame(frame)
      hide?.()
      isReviewing.set(false)
    }
  })

  $effect(() => {
    if ($first) document.querySelector('[data-rivalry]')?.scrollIntoView({ block: 'nearest' })
  })

  // What has been listed has been seen, even if the tab is closed with the list open.
  $effect(() => {
    const shown = writes
    if (days === 0 && $isOnScreen) void nextTask().then(() => unseen.markSeen(shown))
  })
</script>

<svelte:window onkeydowncapture={onkeydown} />

{#snippet actions()}
  <div class="row stepper">
    <IconButton label={t('Previous change')} icon={ChevronUp} onclick={() => stepBy(-1)} />
    <IconButton label={t('Next change')} icon={ChevronDown} onclick={() => stepBy(1)} />
    <span class="muted" role="status">
      {#if current}
        {t('{number} of {count}', { number: index + 1, count: steps.length })}
        <span class="visually-hidden">{deedsText(current.change.deeds)}: {wordsOf(current.shapes[0])}</span>
      {:else}
        {t('Step through them')}
      {/if}
    </span>
    {#if $mayChangeAll && current?.ghosts.length}
      <Button onclick={() => current && bringBack(current)}>{t('Bring back')}</Button>
    {/if}
  </div>
{/snippet}

<SidePanel title={t('What changed')} actions={steps.length > 0 ? actions : undefined} {onclose}>
  <Segmented label={t('Show')} {options} value={days} onchange={turnTo} />
  {#each rivals as rivalry (rivalry.shape)}
    <WordingChoice {editor} {rivalry} people={$people} onshow={() => showOnBoard(board.get(rivalry.shape))} />
  {/each}
  {#if steps.length === 0}
    <p class="muted">
      {days
        ? t('This device has no changes from that time.')
        : t('You have seen all that has reached this device.')}
    </p>
  {:else}
    <p class="muted summary">{summary}</p>
    {#if rows.from > 0}
      <Button onclick={() => (rows.from = Math.max(0, rows.from - PAGE))}>{t('Show more')}</Button>
    {/if}
    <div role="list">
      {#each steps.slice(rows.from, rows.to) as step, row (step.id)}
        <div role="listitem">
          <ChangeRow
            {step}
            {writes}
            people={$people}
            blobs={stored.blobs}
            isCurrent={step.id === currentId}
            onchoose={() => goTo(rows.from + row)}
          />
        </div>
      {/each}
    </div>
    {#if steps.length > rows.to}<Button onclick={() => (rows.to += PAGE)}>{t('Show more')}</Button>{/if}
  {/if}
</SidePanel>

<style>
  .summary {
    font-size: var(--text-small);
  }

  [role='list'] {
    margin-inline: calc(-1 * var(--space-1));
  }

  .stepper {
    gap: var(--space-1);
  }

  .stepper > span {
    flex: 1;
    padding-inline: var(--space-1);
    font-variant-numeric: tabular-nums;
  }
</style>
