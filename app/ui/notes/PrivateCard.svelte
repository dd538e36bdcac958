<!-- @component A private note, with no more than it takes to write in it. The rest is in `CardControls`. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte'
  import { NOTE_SIZE } from '../../core/board/kinds/note'
  import { paintOf, readableOn } from '../../core/board/palette'
  import type { PrivateNote } from '../../core/board/private-notes'
  import { LIMITS } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import { boardToScreen } from '../../render/camera'
  import { typingInto } from '../../workshop/notes/private-typing'
  import { cardControls } from './card-controls'

  const { editor, note }: { editor: Editor; note: PrivateNote } = $props()
  const { camera } = $derived(editor.view)
  const { restriction } = $derived(editor.board)
  const corner = $derived(boardToScreen($camera, note))
  const paper = $derived(paintOf(note.fill, 'note', 'light') ?? '#ffffff')
  const controls = $derived($cardControls)
  const type = untrack(() => typingInto(editor, note.id))
  let field = $state<HTMLTextAreaElement>()

  onMount(() => {
    const { newest } = editor.board.privateNotes
    if (newest.get() !== note.id) return
    newest.set(null)
    field?.focus({ preventScroll: true })
  })
</script>

<div
  style:translate="{corner.x}px {corner.y}px"
  style:scale={$camera.zoom}
  style:width="{NOTE_SIZE}px"
  style:background={paper}
  style:color={readableOn(paper)}
>
  {#if controls && field}
    <controls.component {editor} writing={controls.writing} {note} {field} />
  {/if}
  <textarea
    bind:this={field}
    aria-label={t('Private note')}
    dir="auto"
    maxlength={LIMITS.textLength}
    readonly={!!$restriction && !editor.board.isWritable}
    bind:value={() => note.text, type}></textarea>
</div>

<style>
  div {
    position: absolute;
    display: grid;
    grid-template-rows: 36px 1fr;
    aspect-ratio: 1;
    transform-origin: 0 0;
    border-radius: 4px;
    outline: 2px dashed var(--border-strong);
    pointer-events: auto;
  }

  div:focus-within {
    outline-color: var(--accent);
  }

  textarea {
    grid-row: 2;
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
</style>
