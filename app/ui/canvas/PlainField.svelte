<!-- @component A field for a name, and for any text until the editor for formatted text has loaded. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import { around } from '../../core/board/geometry/bounds'
  import { kindOf } from '../../core/board/kinds'
  import { toBoard } from '../../core/board/placement'
  import { LIMITS } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import type { Editing } from '../../editor/text-editing'
  import { fieldStyle } from './field-style'
  import { keyInputOf } from './modifiers'
  import { pressTextKey } from './text-keys'

  /** Ends in a list that was typed as Markdown, with no empty line since. */
  const IN_LIST = /(^|\n)(-|\[ ?\]|\d+\.) (.+\n)*.*$/

  let {
    editor,
    editing,
    isComposing = $bindable(),
  }: { editor: Editor; editing: Editing; isComposing: boolean } = $props()
  const camera = $derived(editor.view.camera)
  let field: HTMLTextAreaElement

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
    const { shape, block } = editor.text.current.get() ?? editing
    const line = block.lines.findLast(({ from }) => from <= field.selectionEnd)
    if (line)
      editor.view.reveal(around(toBoard(shape, { x: line.x + line.width, y: line.baseline }), line.height))
  }

  function onComposed(): void {
    isComposing = false
    holdCaret()
    catchUp()
  }

  function onKey(event: KeyboardEvent): void {
    holdCaret()
    const isIndent = event.key === 'Tab' && !event.shiftKey && kindOf(editing.shape).isBareText
    if (isIndent && IN_LIST.test(field.value.slice(0, field.selectionStart))) {
      // The editor indents when it comes. Finishing here would send the rest of the list to the tools.
      event.preventDefault()
      field.setRangeText('\t', field.selectionStart, field.selectionEnd, 'end')
      onInput()
    } else if (pressTextKey(editor, keyInputOf(event))) event.preventDefault()
  }

  onMount(() => {
    const { id, text } = editing.shape
    const { start, end } = editor.text.selected
    field.value = text
    field.focus({ preventScroll: true })
    field.setSelectionRange(start, end)
    return editor.text.current.listen((now) => now?.shape.id === id && catchUp())
  })
</script>

<svelte:document onselectionchange={holdCaret} />

<textarea
  bind:this={field}
  class="field"
  aria-label={t('Text')}
  dir="auto"
  maxlength={LIMITS.textLength}
  spellcheck="false"
  style={fieldStyle(editing.shape, editing.block, $camera)}
  onbeforeinput={holdCaret}
  oninput={onInput}
  onkeydown={onKey}
  oncompositionstart={() => (isComposing = true)}
  oncompositionend={onComposed}
  onscroll={({ currentTarget }) => currentTarget.scrollTo(0, 0)}></textarea>

<style>
  textarea {
    box-sizing: content-box;
    margin: 0;
    padding: 0;
    border: 0;
    border-radius: 0;
    background: none;
    box-shadow: none;
    color: inherit;
    text-shadow: inherit;
    overflow: hidden;
    resize: none;
    unicode-bidi: plaintext;
  }
</style>
