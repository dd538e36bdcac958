<!-- @component Joins a shape to another, which is chosen by its words. The nearest come first. -->
<script lang="ts">
  import { isBindable } from '../../core/board/binding'
  import { distance } from '../../core/board/geometry/point'
  import { kindOf } from '../../core/board/kinds'
  import { middleOf } from '../../core/board/placement'
  import type { Shape } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import { addArrow, arrowBetween } from '../../editor/actions/extend'
  import { nameOf } from '../../editor/describe'
  import type { Editor } from '../../editor/editor'
  import Dialog from '../kit/Dialog.svelte'
  import Field from '../kit/Field.svelte'
  import { showError } from '../kit/toasts'

  const MOST_SHOWN = 8
  const STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 }

  const { editor, from, onclose }: { editor: Editor; from: Shape; onclose: () => void } = $props()
  const id = $props.id()
  let query = $state('')
  let active = $state(0)

  const others = $derived(
    editor.board
      .all()
      .filter(
        (shape) => shape.id !== from.id && isBindable(shape) && !kindOf(shape).isPin && !shape.laid?.isHidden,
      )
      .map((shape) => ({ shape, name: nameOf(shape), away: distance(middleOf(shape), middleOf(from)) }))
      .sort((a, b) => a.away - b.away),
  )
  const shown = $derived(
    others.filter(({ name }) => name.toLowerCase().includes(query.trim().toLowerCase())).slice(0, MOST_SHOWN),
  )

  // Shapes with no words are told apart by the mark on the board.
  $effect(() => {
    const { marks } = editor
    const [before, shape] = [marks.get(), shown[active]?.shape]
    marks.set(shape ? [shape] : [])
    return () => marks.set(before)
  })

  function connect(to: Shape): void {
    try {
      addArrow(editor, arrowBetween(editor, from, to))
    } catch (error) {
      showError(error)
    }
    onclose()
  }

  function onkeydown(event: KeyboardEvent): void {
    const [step, chosen] = [STEPS[event.key], shown[active]]
    if (!chosen || event.isComposing || (!step && event.key !== 'Enter')) return
    event.preventDefault()
    if (step) active = (active + step + shown.length) % shown.length
    else connect(chosen.shape)
  }
</script>

<Dialog title={t('Connect to…')} size="small" isHigh {onclose}>
  <Field
    label={t('Find a shape')}
    placeholder={t('Find a shape')}
    hideLabel
    role="combobox"
    aria-expanded={shown.length > 0}
    aria-controls={id}
    aria-activedescendant={shown[active] && `${id}-${active}`}
    data-autofocus
    bind:value={query}
    oninput={() => (active = 0)}
    {onkeydown}
  />
  <div {id} role="listbox" aria-label={t('Shapes')} hidden={shown.length === 0}>
    {#each shown as { shape, name }, index (shape.id)}
      <button
        id="{id}-{index}"
        class="truncated"
        role="option"
        tabindex="-1"
        aria-selected={index === active}
        onpointermove={() => (active = index)}
        onclick={() => connect(shape)}
      >
        {name}
      </button>
    {/each}
  </div>
  {#if shown.length === 0}<p class="muted" role="status">{t('Nothing was found.')}</p>{/if}
</Dialog>

<style>
  button {
    display: block;
    width: 100%;
    min-height: var(--control);
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    text-align: start;
  }

  [aria-selected='true'] {
    background: var(--accent-soft);
  }
</style>
