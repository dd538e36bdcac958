<script lang="ts" module>
  let lastFrame: string | undefined
</script>

<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { kindOf } from '../../core/board/kinds'
  import { paintOf } from '../../core/board/palette'
  import { LIMITS, type Shape } from '../../core/board/shape'
  import { framesInOrder } from '../../core/board/frame-order'
  import { inReadingOrder } from '../../core/board/reading-order'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import type { Activities } from '../../workshop/activities'
  import { breakoutsOf } from '../../workshop/breakouts/breakouts'
  import { frameForQuickNote } from '../../workshop/notes/first-frame'
  import NameQuestion from '../changes/NameQuestion.svelte'
  import type { Naming } from '../changes/naming'
  import Dialog from '../kit/Dialog.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import { personalColors } from '../sharing/profile'
  import Composer from '../workshop/Composer.svelte'
  import { discardPrivate } from './discarding'
  import ShapeRow from '../workshop/ShapeRow.svelte'

  const MOST_BUTTONS = 4

  function promptOf(content: readonly Shape[]): string | undefined {
    const hints = content.filter((shape) => shape.skipped && kindOf(shape).isBareText)
    return hints.length === 1 ? hints[0]?.text : undefined
  }

  interface Props {
    editor: Editor
    activities: Activities
    naming: Naming
    onclose: () => void
  }

  const { editor, activities, naming, onclose }: Props = $props()
  const { board, editable } = $derived(editor)
  const { round, notes } = $derived(activities.writing)
  const places = $derived.by(() => {
    const all = [...framesInOrder(board), ...inReadingOrder(board.stacks())]
    // A template's outer frame only holds its areas.
    const sheets = new Set(all.flatMap(({ locked, frame }) => (locked ? [frame] : [])))
    return all.filter(
      ({ id, locked, covered }) => !(covered && board.hidesCovered) && (!locked || !sheets.has(id)),
    )
  })
  const frames = $derived(
    places.map(({ id, text, laid }, index) => ({
      value: id,
      label: text || (laid ? t('Column') : t('Frame {number}', { number: index + 1 })),
    })),
  )
  const { current: split } = $derived(breakoutsOf(board))
  const group = $derived($split?.groups.get(board.author().device))
  let frame = $derived(frameForQuickNote(places, { view: editor.view.bounds(), group, last: lastFrame })?.id)
  /** On a phone, an area's prompt is too small to read on the board. */
  const prompt = $derived(promptOf(board.childrenOf(frame ?? '')))
  let fill = $derived(editor.styles.forNew('note').fill ?? 'yellow')
  let sent = $state.raw<{ text: string; fill: string }[]>([])

  const description = $derived.by(() => {
    if (!$editable) return t('Editing is paused. Try again when it is resumed.')
    return $round === null ? undefined : t('New sticky notes stay on your device until the reveal.')
  })

  function send(text: string): void {
    naming.settle()
    lastFrame = frame
    if ($round === null) sent = [{ text, fill }, ...sent]
    activities.sendNote(text, fill, frame ?? null)
  }
</script>

<Dialog title={t('Quick note')} {description} size="small" isHigh {onclose}>
  {#if frames.length > MOST_BUTTONS}
    <select class="input" aria-label={t('Frame')} bind:value={frame}>
      {#each frames as { value, label } (value)}<option {value}>{label}</option>{/each}
    </select>
  {:else if frames.length > 1}
    <Segmented label={t('Frame')} options={frames} bind:value={frame} />
  {/if}
  {#if prompt}<p class="muted" dir="auto">{prompt}</p>{/if}
  <Segmented label={t('Colour')} options={personalColors()} bind:value={fill}>
    {#snippet picture({ value })}<span style:background={paintOf(value, 'note', 'light')}></span>{/snippet}
  </Segmented>
  <NameQuestion {naming} />
  <Composer
    label={t('Write a note')}
    drafts={activities.drafts}
    name="note"
    maxlength={LIMITS.textLength}
    disabled={!$editable}
    onsend={send}
  />
  <div role="list" class="stack" aria-live="polite">
    {#each $notes.toReversed() as note (note.id)}
      <ShapeRow text={note.text} fill={note.fill} detail={t('Only you')}>
        <IconButton label={t('Delete')} icon={X} onclick={() => discardPrivate(activities.writing, note)} />
      </ShapeRow>
    {/each}
    {#each sent as note (note)}<ShapeRow
        text={note.text}
        fill={note.fill}
        detail={t('On the board')}
      />{/each}
  </div>
</Dialog>

<style>
  span {
    width: 22px;
    height: 22px;
    border-radius: 4px;
  }
</style>
