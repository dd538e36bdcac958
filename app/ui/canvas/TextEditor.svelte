<script lang="ts" module>
  import type RichField from '../text/RichField.svelte'

  let rich = $state.raw<{ default: typeof RichField } | null>()

  async function loadRichField(): Promise<void> {
    // If the server is gone, the plain field does.
    rich ??= await import('../text/RichField.svelte').catch(() => null)
  }
</script>

<script lang="ts">
  import { untrack } from 'svelte'
  import { opacityOf } from '../../core/board/drawing/appearance'
  import { kindOf } from '../../core/board/kinds'
  import type { Theme } from '../../core/board/palette'
  import type { Editor } from '../../editor/editor'
  import type { Editing } from '../../editor/text-editing'
  import { t } from '../../core/language/translate'
  import { boardToScreen } from '../../render/camera'
  import { isTouch } from '../kit/media'
  import { toast } from '../kit/toasts'
  import PlainField from './PlainField.svelte'
  import { typedPaint } from './typed-paint'

  interface Props {
    editor: Editor
    editing: Editing
    theme: Theme
  }

  const { editor, editing, theme }: Props = $props()
  const camera = $derived(editor.view.camera)
  const { shape, isDeleted } = $derived(editing)
  const { round, takesPart } = $derived(editor.board.privateNotes)
  const corner = $derived(boardToScreen($camera, shape))
  const paint = $derived(typedPaint(editor.board, shape, theme))
  let isComposing = $state(false)

  const opened = untrack(() => {
    const { text } = shape
    // A finger has no easy way to undo replacing it all.
    const caret = editor.text.firstCaret ?? { start: isTouch.get() ? text.length : 0, end: text.length }
    editor.text.select(caret)
    return { text, ...caret }
  })
  void loadRichField()

  $effect(() => {
    if (!isDeleted) return
    const name = untrack(() => editor.board.lastChange(shape.id)?.name)
    const message = name
      ? t('{name} deleted this while you were typing. Type on to keep it.', { name })
      : t('Someone deleted this while you were typing. Type on to keep it.')
    return untrack(() => toast(message, { sticky: true }))
  })
</script>

{#if $round !== null && takesPart}
  <p role="status" style:--x="{corner.x}px" style:--y="{corner.y}px">
    {t('Everyone sees this text. Only new sticky notes are private.')}
  </p>
{/if}

<div data-typing style:color={$paint.color} style:text-shadow={$paint.halo} style:opacity={opacityOf(shape)}>
  {#if rich && !isComposing && !kindOf(shape).hasName}
    <rich.default {editor} {editing} {opened} backdrop={$paint.backdrop} />
  {:else}
    <PlainField {editor} {editing} bind:isComposing />
  {/if}
</div>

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

  div {
    position: absolute;
  }

  div :global(.field) {
    position: absolute;
    top: 0;
    left: 0;
    outline: none;
    transform-origin: 0 0;
    overflow-wrap: break-word;
    text-rendering: geometricPrecision;
    text-size-adjust: none;
    tab-size: 1;
    cursor: text;
    user-select: text;
    -webkit-user-select: text;
  }
</style>
