<script lang="ts">
  import { onMount, untrack } from 'svelte'
  import { opacityOf } from '../../core/board/drawing/appearance'
  import { kindOf } from '../../core/board/kinds'
  import type { Theme } from '../../core/board/palette'
  import { matrixOf } from '../../core/board/placement'
  import { LIMITS } from '../../core/board/shape'
  import { fontFamily } from '../../core/board/text/fonts'
  import type { Editor } from '../../editor/editor'
  import type { Editing } from '../../editor/text-editing'
  import { t } from '../../core/language/translate'
  import { boardToScreen } from '../../render/camera'
  import { toast } from '../kit/toasts'
  import { keyInputOf } from './modifiers'
  import { pressUndoKey } from './undo-keys'
  import { typedPaint } from './typed-paint'

  interface Props {
    editor: Editor
    editing: Editing
    theme: Theme
  }

  /** What is typed stays this far from the edge of the screen and from the on-screen keyboard. */
  const CLEARANCE_PIXELS = 24

  const { editor, editing, theme }: Props = $props()
  const camera = $derived(editor.view.camera)
  const { shape, block, isDeleted } = $derived(editing)
  const { round, takesPart } = $derived(editor.board.privateNotes)
  const corner = $derived(boardToScreen($camera, shape))
  const paint = $derived(typedPaint(editor.board, shape, theme))

  let field: HTMLTextAreaElement
  let isComposing = false

  const transform = $derived(
    `scale(${$camera.zoom}) matrix(${matrixOf({ ...shape, x: shape.x - $camera.x, y: shape.y - $camera.y }).join()}) ` +
      `translate(${block.x - block.fontSize}px, ${block.y}px)`,
  )

  function holdCaret(): void {
    editor.text.select({ start: field.selectionStart, end: field.selectionEnd })
  }

  /** Shows what colleagues have typed. Setting the value would end a composition, so that waits. */
  function catchUp(): void {
    const latest = isComposing ? null : editor.text.catchUp()
    if (!latest) return
    const { selectionDirection } = field
    field.value = latest.text
    field.setSelectionRange(latest.start, latest.end, selectionDirection)
  }

  function onInput(): void {
    editor.text.type(field.value, field.selectionEnd)
    requestAnimationFrame(keepInView)
  }

  function onComposed(): void {
    isComposing = false
    holdCaret()
    catchUp()
  }

  function onKey(event: KeyboardEvent): void {
    const key = keyInputOf(event)
    const caret = { start: field.selectionStart, end: field.selectionEnd }
    if (!event.isComposing && editor.text.offerKey(key, caret)) return event.preventDefault()
    if (key.key === 'Tab' && editor.commands.canRun('keyboard.extendRight'))
      editor.commands.run(key.shift ? 'keyboard.extendLeft' : 'keyboard.extendRight')
    else if (
      key.key === 'Escape' ||
      key.key === 'Tab' ||
      (key.key === 'Enter' && (key.mod || kindOf(shape).hasName))
    )
      editor.text.finish()
    else if (!pressUndoKey(editor.commands, key)) return
    event.preventDefault()
  }

  function keepInView(): void {
    if (!visualViewport || document.activeElement !== field) return
    const { top, bottom } = field.getBoundingClientRect()
    const floor = visualViewport.offsetTop + visualViewport.height - CLEARANCE_PIXELS
    // Of a text too tall to fit, the caret's line is what must show.
    const caretShare = field.value.length > 0 ? field.selectionEnd / field.value.length : 1
    const needed =
      bottom - top < floor - visualViewport.offsetTop ? bottom : top + (bottom - top) * caretShare
    if (needed > floor) editor.view.panBy({ x: 0, y: needed - floor })
  }

  $effect(() => {
    if (!isDeleted) return
    const name = untrack(() => editor.board.lastChange(shape.id)?.name)
    const message = name
      ? t('{name} deleted this while you were typing. Type on to keep it.', { name })
      : t('Someone deleted this while you were typing. Type on to keep it.')
    return untrack(() => toast(message, { sticky: true }))
  })

  onMount(() => {
    field.value = shape.text
    field.focus({ preventScroll: true })
    // A finger has no easy way to undo replacing it all.
    field.setSelectionRange(
      matchMedia('(pointer: coarse)').matches ? shape.text.length : 0,
      shape.text.length,
    )
    holdCaret()
    keepInView()
    const listening = new AbortController()
    visualViewport?.addEventListener('resize', keepInView, listening)
    document.addEventListener('selectionchange', holdCaret, listening)
    const { id } = shape
    const stop = editor.text.current.listen((now) => now?.shape.id === id && catchUp())
    return () => {
      listening.abort()
      stop()
    }
  })
</script>

{#if $round !== null && takesPart}
  <p role="status" style:--x="{corner.x}px" style:--y="{corner.y}px">
    {t('Everyone sees this text. Only new sticky notes are private.')}
  </p>
{/if}

<textarea
  bind:this={field}
  aria-label={t('Text')}
  dir="auto"
  maxlength={LIMITS.textLength}
  spellcheck="false"
  style:transform
  style:width="{block.width}px"
  style:height="{block.height}px"
  style:padding="0 {block.fontSize}px"
  style:font="{block.fontSize}px / {block.lineHeight} {fontFamily(block.font)}"
  style:text-align={block.align}
  style:white-space={block.wraps ? 'pre-wrap' : 'pre'}
  style:color={$paint.color}
  style:text-shadow={$paint.halo}
  style:opacity={opacityOf(shape)}
  onbeforeinput={holdCaret}
  oninput={onInput}
  onkeydown={onKey}
  oncompositionstart={() => (isComposing = true)}
  oncompositionend={onComposed}
  onscroll={({ currentTarget }) => currentTarget.scrollTo(0, 0)}></textarea>

<style>
  p {
    position: absolute;
    left: clamp(8px, var(--x), 100% - 248px);
    bottom: calc(100% - var(--y) + 12px);
    max-width: 240px;
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    background: var(--warning-soft);
    font-size: var(--text-small);
    pointer-events: none;
  }

  textarea {
    position: absolute;
    top: 0;
    left: 0;
    box-sizing: content-box;
    margin: 0;
    border: 0;
    border-radius: 0;
    outline: none;
    background: none;
    box-shadow: none;
    overflow: hidden;
    resize: none;
    transform-origin: 0 0;
    overflow-wrap: break-word;
    unicode-bidi: plaintext;
    text-rendering: geometricPrecision;
    tab-size: 1;
    cursor: text;
    user-select: text;
  }
</style>
