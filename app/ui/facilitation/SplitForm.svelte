<!-- @component The frames for the groups, and who goes where. It starts out at random. -->
<script lang="ts">
  import Shuffle from '@lucide/svelte/icons/shuffle'
  import { untrack } from 'svelte'
  import { framesInOrder } from '../../core/board/frame-order'
  import { clamp } from '../../core/board/geometry/point'
  import { isFrame } from '../../core/board/kinds'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import {
    breakoutsOf,
    dealOut,
    groupFramesIn,
    MAX_GROUPS,
    type Groups,
  } from '../../workshop/breakouts/breakouts'
  import { addGroupFrames, groupName } from '../../workshop/breakouts/group-frames'
  import type { Participant } from '../../workshop/room-state'
  import Button from '../kit/Button.svelte'
  import Checkbox from '../kit/Checkbox.svelte'
  import Field from '../kit/Field.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import GroupChoices from './GroupChoices.svelte'

  const USUAL_SIZE = 4

  interface Props {
    id: string
    editor: Editor
    people: readonly Participant[]
    onsplit: () => void
  }

  const { id, editor, people, onsplit }: Props = $props()
  const { board, selection } = untrack(() => editor)
  const breakouts = breakoutsOf(board)
  const existing = framesInOrder(board)
  const { only, shapes } = selection.now
  const selected = (only ? groupFramesIn(board, only.id) : shapes.filter(isFrame)).map((frame) => frame.id)

  let source = $state<'new' | 'existing'>(selected.length > 1 ? 'existing' : 'new')
  let typed = $state(String(Math.max(2, Math.round(untrack(() => people).length / USUAL_SIZE))))
  let ticked = $state.raw(selected)
  let lacksFrames = $state(false)
  /** A frame that is still to be made goes by its number. */
  const frames = $derived(
    source === 'new'
      ? Array.from({ length: clamp(Number(typed) || 0, 2, MAX_GROUPS) }, (_, index) => ({
          id: String(index),
          name: groupName(index),
        }))
      : existing
          .filter((frame) => ticked.includes(frame.id))
          .map((frame) => ({ id: frame.id, name: frame.text || t('Frame') })),
  )
  const shuffled = (): Groups =>
    dealOut(
      untrack(() => people).flatMap((one) => (breakouts.takesPart(one) ? one.subject : [])),
      frames.map((frame) => frame.id),
    )
  // Someone who comes or goes meanwhile does not undo what was arranged by hand.
  let groups = $derived(shuffled())

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault()
    lacksFrames = frames.length < 2 || frames.length > MAX_GROUPS
    if (lacksFrames) return
    const ids = source === 'new' ? addGroupFrames(editor, frames.length) : frames.map((frame) => frame.id)
    const idOf = (choice: string | null): string | null =>
      ids[frames.findIndex((frame) => frame.id === choice)] ?? null
    breakouts.startWith(ids, new Map([...groups].map(([subject, choice]) => [subject, idOf(choice)])))
    onsplit()
  }
</script>

<form {id} class="stack" {onsubmit}>
  {#if existing.length > 1}
    <Segmented
      label={t('Frames')}
      options={[
        { value: 'new', label: t('New frames') },
        { value: 'existing', label: t('Frames on the board') },
      ] as const}
      bind:value={source}
    />
  {/if}
  {#snippet shuffle()}
    <Button icon={Shuffle} onclick={() => (groups = shuffled())}>{t('Shuffle')}</Button>
  {/snippet}
  {#if source === 'new'}
    <Field label={t('Number of groups')} type="number" min="2" max={MAX_GROUPS} required bind:value={typed}>
      {@render shuffle()}
    </Field>
  {:else}
    <div class="row choosing">
      <div class="frames" role="group" aria-label={t('Frames')}>
        {#each existing as frame (frame.id)}
          <Checkbox
            label={frame.text || t('Frame')}
            bind:checked={
              () => ticked.includes(frame.id),
              (isTicked) =>
                (ticked = isTicked ? [...ticked, frame.id] : ticked.filter((one) => one !== frame.id))
            }
          />
        {/each}
      </div>
      {@render shuffle()}
    </div>
    {#if lacksFrames}<p role="alert">{t('Choose from 2 to {limit} frames.', { limit: MAX_GROUPS })}</p>{/if}
  {/if}
  <GroupChoices
    {people}
    {frames}
    {groups}
    onassign={(subject, frame) => (groups = new Map([...groups, [subject, frame]]))}
  />
</form>

<style>
  .choosing {
    align-items: end;
  }

  .frames {
    flex: 1;
    max-height: 10rem;
    overflow: auto;
  }

  [role='alert'] {
    color: var(--danger);
  }
</style>
