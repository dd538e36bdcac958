<!-- @component Who last changed the selected shape, and when, in small print under it. -->
<script lang="ts">
  import type { ReadableAtom } from 'nanostores'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import { boardToScreen } from '../../render/camera'
  import type { Unseen } from '../../workshop/changes/unseen'
  import { chromeMode } from '../chrome/panels'
  import { minute, roughlyAgo } from './wording'

  /** Alone on a board, nobody needs telling what they have just done. */
  const FRESH_MILLISECONDS = 3600_000
  const GAP = 12

  interface Props {
    editor: Editor
    unseen: Unseen
    isShared: ReadableAtom<boolean>
  }

  const { editor, unseen, isShared }: Props = $props()
  const { board, isBusy } = $derived(editor)
  const { camera } = $derived(editor.view)
  const { people } = $derived(unseen)
  const selected = $derived(editor.selection.current)
  const shape = $derived($chromeMode === 'full' && !$isBusy ? $selected.only : undefined)

  const text = $derived.by(() => {
    void $minute
    const stamp = shape && board.lastChange(shape.id)
    if (!stamp || (!$isShared && Date.now() - stamp.at < FRESH_MILLISECONDS)) return ''
    return t('Changed by {name}, {when}', {
      name: $people.nameOf(stamp) || t('Someone'),
      when: roughlyAgo(stamp.at),
    })
  })
  const below = $derived(shape && boardToScreen($camera, { x: (shape.minX + shape.maxX) / 2, y: shape.maxY }))
</script>

<div aria-live="polite">
  {#if text && below}
    <p class="muted truncated" style:translate="{below.x}px {below.y + GAP}px">{text}</p>
  {/if}
</div>

<style>
  p {
    position: absolute;
    top: 0;
    left: 0;
    max-width: 90vw;
    padding: 0 var(--space-2);
    transform: translateX(-50%);
    border-radius: var(--radius);
    background: var(--canvas);
    font-size: var(--text-small);
    animation: appear var(--quick) ease-out;
  }
</style>
