<!-- @component The editor for formatted text. The browser sets the letters, over all else that the canvas would draw. -->
<script lang="ts">
  import 'prosemirror-view/style/prosemirror.css'
  import { onMount, untrack } from 'svelte'
  import { pathData } from '../../core/board/geometry/path'
  import { isHeader } from '../../core/board/kinds/table'
  import type { Backdrop } from '../../core/board/palette'
  import { CODE_SCALE } from '../../core/board/text/block-metrics'
  import { fontFamily } from '../../core/board/text/fonts'
  import type { Editor } from '../../editor/editor'
  import type { Caret, Editing } from '../../editor/text-editing'
  import { fieldStyle } from '../canvas/field-style'
  import { revealCaret, zoomToType } from './caret-in-view'
  import { RichField, type Shown } from './rich-field'
  import { offsetAt } from './schema'

  interface Props {
    editor: Editor
    editing: Editing
    backdrop: Backdrop
    /** The text and the selection when typing began, which may have been before this editor had loaded. */
    opened: Caret & { text: string }
  }

  const MAY_BE_MARKDOWN = /^- |[#*_~=`$[]|\d[.)] |:\/\//m
  /** More than this was pasted. */
  const MAX_RETYPED = 500

  const { editor, editing, backdrop, opened }: Props = $props()
  const camera = $derived(editor.view.camera)
  let element: HTMLElement
  let field = $state.raw<RichField>()
  let shown = $state.raw<Shown | null>(null)
  let isComposing = $state(false)
  const { shape, block } = $derived(shown ?? editing)

  function reveal(): void {
    if (shown) revealCaret(editor, shown, offsetAt(shown.state.doc, shown.state.selection.head))
  }

  /** Nothing, unless all that has happened is typing in one place. */
  function typedSinceOpening(): string {
    const [{ text }, { start, end }] = [editing.shape, editor.text.selected]
    const typed = text.slice(opened.start, end)
    const isAll = text === opened.text.slice(0, opened.start) + typed + opened.text.slice(opened.end)
    return isAll && start === end && text !== opened.text && typed.length <= MAX_RETYPED ? typed : ''
  }

  onMount(() => {
    const made = (field = new RichField(element, editor, editing, backdrop))
    made.focus()
    const early = typedSinceOpening()
    if (MAY_BE_MARKDOWN.test(early)) made.retype(early)
    zoomToType(editor, editing)
    const stops = [
      made.shown.subscribe((now) => {
        // A colleague's change must not pull the view back from where this person has moved it.
        const isOwn = !shown || now?.isOwn
        shown = now
        if (isOwn) reveal()
      }),
      editor.view.free.listen(reveal),
    ]
    return () => {
      for (const stop of stops) stop()
      made.destroy()
    }
  })

  $effect(() => {
    const now = backdrop
    untrack(() => field?.setBackdrop(now))
  })
</script>

<div
  class={['field', { composing: isComposing, header: isHeader(shape) }]}
  style={fieldStyle(shape, block, $camera)}
  style:--mono={fontFamily('mono')}
  style:--code-scale={CODE_SCALE}
  oncompositionstart={() => (isComposing = true)}
  oncompositionend={() => (isComposing = false)}
>
  <svg aria-hidden="true" width="1" height="1">
    <g style:transform="scale(var(--unit)) translate({-block.x}px, {-block.y}px)">
      {#each shown?.drawing.figures ?? [] as { trace, fill, stroke, strokeWidth }, index (index)}
        <path d={pathData(trace)} fill={fill ?? 'none'} {stroke} stroke-width={strokeWidth} />
      {/each}
      {#each shown?.drawing.words.filter(({ from }) => from === null) ?? [] as words, index (index)}
        <text
          x={words.x}
          y={words.baseline}
          fill={words.paint}
          font-size={words.fontSize}
          font-family={fontFamily(words.font)}
        >
          {words.text}
        </text>
      {/each}
    </g>
  </svg>
  <div bind:this={element}></div>
</div>

<style>
  svg {
    position: absolute;
    top: 0;
    left: 0;
    overflow: visible;
    stroke-linecap: round;
    stroke-linejoin: round;
    pointer-events: none;
  }

  .field > :global(.ProseMirror) {
    position: absolute;
    inset: 0;
    outline: none;
    white-space: inherit;
    font-variant-ligatures: normal;
    font-feature-settings: normal;
  }

  /* A table's header is laid out in bold, whatever its own formatting. */
  .header :global(:is(p, li)) {
    font-weight: 700 !important;
  }

  .field :global {
    :is(p, h1, h2, h3, li, pre) {
      display: block;
      margin: 0;
      font: inherit;
      letter-spacing: inherit;
      white-space: inherit;
      text-wrap: inherit;
    }

    /* What is far from the view and the caret stays in the page, for screen readers and the browser's own keys. */
    .ProseMirror > :not(.near) {
      height: 0;
      contain: strict;
    }

    .far {
      display: inline-block;
      width: 0;
      height: 0;
      vertical-align: top;
      contain: strict;
    }

    /* Lines through and under letters are drawn beneath the editor. */
    :is(a, u, s) {
      color: inherit;
      text-decoration: none;
      cursor: inherit;
    }

    :is(strong, .bold) {
      font-weight: 700;
    }

    :is(code, [data-math], .source) {
      font-family: var(--mono);
      font-size: calc(var(--code-scale) * 1em);
      line-height: 0;
    }

    [data-block='code'] * {
      font: inherit;
    }

    .typeset {
      font-size: 0;
    }

    .room::before {
      display: inline-block;
      width: var(--width);
      height: var(--height);
      vertical-align: var(--drop);
      content: '';
    }

    .unbroken {
      white-space: var(--unbroken, pre);
    }

    .breakable {
      line-break: var(--breakable, anywhere);
    }
  }

  /* The marks on the lines cannot change while an input method composes, so the browser breaks that paragraph meanwhile. */
  .composing :global(.current) {
    --unbroken: pre-wrap;
    --breakable: auto;
  }
</style>
