<!-- @component The controls for some styles, of the selection or else of the chosen tool. It shows only what has an effect. -->
<script lang="ts">
  import { kindOf } from '../../core/board/kinds'
  import type { Style, StyleKey } from '../../core/board/style'
  import type { Editor } from '../../editor/editor'
  import { MIN_OPACITY } from '../../editor/styles'
  import { t } from '../../core/language/translate'
  import { focusCanvas } from '../chrome/focus'
  import Segmented from '../kit/Segmented.svelte'
  import { choiceRows } from './choices'
  import GlyphPicture from './GlyphPicture.svelte'
  import StyleRow from './StyleRow.svelte'
  import Swatches from './Swatches.svelte'

  /** More shapes than this are restyled when a slider is let go, not while it moves. */
  const MAX_LIVE_SHAPES = 300

  const { editor, only }: { editor: Pick<Editor, 'styles' | 'selection'>; only: readonly StyleKey[] } =
    $props()
  const { styles, selection } = $derived(editor)
  const choice = $derived(styles.current)
  const { keys, values, types } = $derived($choice)
  const rows = choiceRows()

  const hasFill = $derived(values.fill !== 'none')
  const areNotes = $derived(types.every((type) => kindOf({ type }).fillRole === 'note'))
  const canLoseOutline = $derived(hasFill && types.every((type) => kindOf({ type }).body === 'hollow'))
  const shows = (key: StyleKey): boolean =>
    only.includes(key) && keys.includes(key) && (key !== 'fillStyle' || hasFill)

  /** One drag of a slider or picker is one undo step. */
  let slideKey = {}
  function slide(style: Partial<Style>, event: Event): void {
    const isDone = event.type === 'change'
    if (isDone || selection.now.ids.size <= MAX_LIVE_SHAPES) styles.apply(style, slideKey)
    if (isDone) slideKey = {}
  }

  function slideOpacity(event: Event & { currentTarget: HTMLInputElement }): void {
    slide({ opacity: event.currentTarget.valueAsNumber / 100 }, event)
  }
</script>

{#each ['stroke', 'fill'] as const as key (key)}
  {#if shows(key)}
    <Swatches
      role={key === 'stroke' ? 'ink' : areNotes ? 'note' : 'fill'}
      value={values[key]}
      allowsNone={key === 'fill' ? !areNotes : canLoseOutline || values.stroke === 'none'}
      onchoose={(color) => styles.apply({ [key]: color })}
      onslide={(color, event) => slide({ [key]: color }, event)}
    />
  {/if}
{/each}
{#each rows as { key, label, options } (key)}
  <!-- The pattern keeps its place without a fill, so that the swatches do not jump as one is chosen. -->
  {#if only.includes(key) && keys.includes(key)}
    <StyleRow {label} disabled={!shows(key)}>
      <Segmented {label} {options} value={values[key]} onchange={(value) => styles.apply({ [key]: value })}>
        {#snippet picture({ glyph })}<GlyphPicture {glyph} />{/snippet}
      </Segmented>
    </StyleRow>
  {/if}
{/each}
{#if shows('opacity')}
  <StyleRow label={t('Opacity')}>
    <input
      type="range"
      aria-label={t('Opacity')}
      min={MIN_OPACITY * 100}
      max="100"
      step="5"
      value={(values.opacity ?? 1) * 100}
      oninput={slideOpacity}
      onchange={slideOpacity}
      onpointerup={focusCanvas}
    />
  </StyleRow>
{/if}

<style>
  input {
    height: calc(var(--control) - var(--space-2));
    margin: 0;
  }
</style>
