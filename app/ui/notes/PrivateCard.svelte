<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off'
  import X from '@lucide/svelte/icons/x'
  import { tick } from 'svelte'
  import { add, subtract, type Point } from '../../core/board/geometry/point'
  import { NOTE_SIZE } from '../../core/board/kinds/note'
  import { paintOf, readableOn } from '../../core/board/palette'
  import { LIMITS } from '../../core/board/shape'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { boardToScreen } from '../../render/camera'
  import type { PrivateWriting } from '../../workshop/notes/private-writing'
  import type { PrivateNote } from '../../core/board/private-notes'
  import { focusCanvas } from '../chrome/focus'
  import { discardPrivate } from './discarding'

  /** Someone who pressed a key this lately is in the middle of a sentence. */
  const TYPING_MILLISECONDS = 10_000

  type Props = { editor: Pick<Editor, 'board' | 'view' | 'text'>; writing: PrivateWriting; note: PrivateNote }
  const { editor, writing, note }: Props = $props()
  const { board, view, text } = $derived(editor)
  const { camera } = $derived(view)
  const corner = $derived(boardToScreen($camera, note))
  const paper = $derived(paintOf(note.fill, 'note', 'light') ?? '#ffffff')
  let grip: Point | null = null
  let typedAt = -Infinity

  const pointOf = ({ clientX: x, clientY: y }: PointerEvent): Point => view.toBoard({ x, y })

  function take(event: PointerEvent & { currentTarget: HTMLElement }): void {
    grip = subtract(note, pointOf(event))
    event.currentTarget.setPointerCapture(event.pointerId)
  }

  function focusIfNew(field: HTMLElement): void {
    if (editor.board.privateNotes.newest.get() !== note.id) return
    editor.board.privateNotes.newest.set(null)
    field.focus({ preventScroll: true })
  }

  function type(typed: string): void {
    typedAt = performance.now()
    writing.write(note.id, typed)
  }

  /** After the reveal the rest of a sentence would be taken for shortcuts, so it goes on in the note on the board. */
  function handOver(field: HTMLTextAreaElement): () => void {
    return board.onChange(async () => {
      const revealed = board.get(note.id)
      const isTyping = document.activeElement === field && performance.now() - typedAt < TYPING_MILLISECONDS
      if (!revealed || !isTyping) return
      const { selectionStart, selectionEnd } = field
      text.start(revealed)
      await tick()
      const next = document.activeElement
      if (next instanceof HTMLTextAreaElement) next.setSelectionRange(selectionStart, selectionEnd)
    })
  }

  function onkeydown({
    key,
    isComposing,
    currentTarget,
  }: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (key !== 'Escape' || isComposing) return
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
    <button type="button" aria-label={t('Delete')} onclick={() => discardPrivate(writing, note)}>
      <X />
    </button>
  </div>
  <textarea
    aria-label={t('Private note')}
    dir="auto"
    maxlength={LIMITS.textLength}
    bind:value={() => note.text, type}
    {onkeydown}
    onblur={() => (typedAt = -Infinity)}
    {@attach focusIfNew}
    {@attach handOver}></textarea>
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
