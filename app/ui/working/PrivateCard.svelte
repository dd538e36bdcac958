<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off'
  import X from '@lucide/svelte/icons/x'
  import { add, subtract, type Point } from '../../board/geometry/point'
  import { NOTE_SIZE } from '../../board/kinds/note'
  import { paintOf, readableOn } from '../../board/palette'
  import { LIMITS } from '../../board/shape'
  import type { View } from '../../editor/view'
  import { t } from '../../language/translate'
  import { boardToScreen } from '../../render/camera'
  import type { PrivateNote, PrivateWriting } from '../../workshop/working/private-writing'
  import { focusCanvas } from '../chrome/focus'

  const { view, writing, note }: { view: View; writing: PrivateWriting; note: PrivateNote } = $props()
  const { camera } = $derived(view)
  const corner = $derived(boardToScreen($camera, note))
  const paper = $derived(paintOf(note.fill, 'note', 'light') ?? '#ffffff')
  let grip: Point | null = null

  const pointOf = ({ clientX: x, clientY: y }: PointerEvent): Point => view.toBoard({ x, y })

  function take(event: PointerEvent & { currentTarget: HTMLElement }): void {
    grip = subtract(note, pointOf(event))
    event.currentTarget.setPointerCapture(event.pointerId)
  }

  function focusIfNew(field: HTMLElement): void {
    if (writing.newest.get() !== note.id) return
    writing.newest.set(null)
    field.focus({ preventScroll: true })
  }

  function onkeydown({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (key !== 'Escape') return
    currentTarget.blur()
    focusCanvas()
  }
</script>

<div
  class="card"
  style:translate="{corner.x}px {corner.y}px"
  style:scale={$camera.zoom}
  style:width="{NOTE_SIZE}px"
  style:background={paper}
  style:color={readableOn(paper)}
>
  <div class="row">
    <p
      class="row"
      onpointerdown={take}
      onpointermove={(event) => grip && writing.moveTo(note.id, add(pointOf(event), grip))}
      onlostpointercapture={() => (grip = null)}
    >
      <EyeOff />{t('Only you')}
    </p>
    <button type="button" aria-label={t('Delete')} onclick={() => writing.discard(note.id)}><X /></button>
  </div>
  <textarea
    aria-label={t('Private note')}
    dir="auto"
    maxlength={LIMITS.textLength}
    bind:value={() => note.text, (text) => writing.write(note.id, text)}
    {onkeydown}
    {@attach focusIfNew}></textarea>
</div>

<style>
  .card {
    position: absolute;
    display: grid;
    grid-template-rows: auto 1fr;
    aspect-ratio: 1;
    transform-origin: 0 0;
    border-radius: 4px;
    outline: 2px dashed var(--border-strong);
    pointer-events: auto;
  }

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

  textarea {
    min-width: 0;
    padding: var(--space-1) var(--space-3) var(--space-3);
    border: 0;
    outline: none;
    background: none;
    font-size: 20px;
    line-height: 1.25;
    text-align: center;
    resize: none;
  }

  .card:has(textarea:focus) {
    outline-color: var(--accent);
  }
</style>
