<!-- @component The head of a private card, by which it is moved and deleted. It also gives the field its keys. -->
<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off'
  import X from '@lucide/svelte/icons/x'
  import { onMount } from 'svelte'
  import { add, subtract, type Point } from '../../core/board/geometry/point'
  import type { PrivateNote } from '../../core/board/private-notes'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import type { PrivateWriting } from '../../workshop/notes/private-writing'
  import { discardPrivate } from './discarding'
  import { listenToPrivateField } from './private-field'

  type Props = { editor: Editor; writing: PrivateWriting; note: PrivateNote; field: HTMLTextAreaElement }
  const { editor, writing, note, field }: Props = $props()
  let grip: Point | null = null

  const pointOf = ({ clientX: x, clientY: y }: PointerEvent): Point => editor.view.toBoard({ x, y })

  function take(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (!editor.board.isWritable) return
    grip = subtract(note, pointOf(event))
    event.currentTarget.setPointerCapture(event.pointerId)
  }

  onMount(() => listenToPrivateField(field, note.id, editor, writing))
</script>

<div class="row">
  <p
    class="row"
    onpointerdown={take}
    onpointermove={(event) => grip && writing.moveTo(note.id, add(pointOf(event), grip), grip)}
    onlostpointercapture={() => (grip = null)}
  >
    <EyeOff />{t('Only you')}
  </p>
  <!-- Tab passes it by, since the next space that is typed would press it. Quick note lists each note with its own. -->
  <button type="button" tabindex="-1" aria-label={t('Delete')} onclick={() => discardPrivate(writing, note)}>
    <X />
  </button>
</div>

<style>
  p {
    flex: 1;
    padding: var(--space-2) var(--space-3);
    cursor: move;
    touch-action: none;
    user-select: none;
  }

  button {
    display: grid;
    padding: var(--space-2);
  }
</style>
