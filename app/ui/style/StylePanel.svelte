<!-- @component The style of the selection, or else of the chosen tool. It shows only what has an effect. -->
<script lang="ts">
  import { kindOf } from '../../core/board/kinds'
  import { TEXT_STYLES, type Style, type StyleKey } from '../../core/board/style'
  import type { Editor } from '../../editor/editor'
  import { MIN_OPACITY } from '../../editor/styles'
  import { t } from '../../core/language/translate'
  import { focusCanvas } from '../chrome/focus'
  import { isNarrow } from '../kit/media'
  import OnDemand from '../kit/OnDemand.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import { choiceRows } from './choices'
  import GlyphPicture from './GlyphPicture.svelte'
  import { heldWhile } from './held-while'
  import StyleRow from './StyleRow.svelte'
  import Swatches from './Swatches.svelte'

  /** More shapes than this are restyled when a slider is let go, not while it moves. */
  const MAX_LIVE_SHAPES = 300

  const { editor }: { editor: Editor } = $props()
  const { styles, tool, preferences } = $derived(editor)
  const choice = $derived(heldWhile(editor.pointers.isPressed, styles.current))
  const selected = $derived(heldWhile(editor.pointers.isPressed, editor.selection.current))
  const editing = $derived(editor.text.current)
  const { keys, values, types } = $derived($choice)
  const rows = choiceRows()

  const hasText = $derived(
    !!$editing ||
      types.includes('text') ||
      types.includes('note') ||
      $selected.unlocked.some((shape) => shape.text),
  )
  const hasFill = $derived(values.fill !== 'none')
  const areNotes = $derived(types.every((type) => kindOf({ type }).fillRole === 'note'))
  const canLoseOutline = $derived(hasFill && types.every((type) => kindOf({ type }).body === 'hollow'))
  const hasActions = $derived($selected.ids.size > 0 && !$editing && !$isNarrow)

  function shows(key: StyleKey): boolean {
    return keys.includes(key) && (key !== 'fillStyle' || hasFill) && (hasText || !TEXT_STYLES.includes(key))
  }

  /** One drag of a slider or picker is one undo step. */
  let slideKey = {}
  function slide(style: Partial<Style>, event: Event): void {
    const isDone = event.type === 'change'
    if (isDone || $selected.ids.size <= MAX_LIVE_SHAPES) styles.apply(style, slideKey)
    if (isDone) slideKey = {}
  }

  function slideOpacity(event: Event & { currentTarget: HTMLInputElement }): void {
    slide({ opacity: event.currentTarget.valueAsNumber / 100 }, event)
  }
</script>

{#if keys.length > 0 || hasActions || $tool === 'eraser'}
  <section class={['island', { narrow: $isNarrow }]} aria-label={t('Style')} data-style-panel>
    {#if $tool === 'eraser'}
      <Segmented
        label={t('Eraser')}
        options={[
          { value: false, label: t('Whole shapes') },
          { value: true, label: t('Cut strokes') },
        ]}
        value={$preferences.eraserCuts}
        onchange={(cuts) => preferences.setKey('eraserCuts', cuts)}
      />
    {/if}
    {#each ['stroke', 'fill'] as const as key (key)}
      {#if shows(key)}
        <Swatches
          label={key === 'fill' && !areNotes ? t('Fill') : t('Colour')}
          role={key === 'stroke' ? 'ink' : areNotes ? 'note' : 'fill'}
          value={values[key]}
          allowsNone={key === 'fill' ? !areNotes : canLoseOutline || values.stroke === 'none'}
          onchoose={(color) => styles.apply({ [key]: color })}
          onslide={(color, event) => slide({ [key]: color }, event)}
        />
      {/if}
    {/each}
    {#each rows as { key, label, options } (key)}
      {#if shows(key)}
        <StyleRow {label}>
          <Segmented
            {label}
            {options}
            value={values[key]}
            onchange={(value) => styles.apply({ [key]: value })}
          >
            {#snippet picture({ glyph })}<GlyphPicture {glyph} />{/snippet}
          </Segmented>
        </StyleRow>
      {/if}
      {#if key === 'route' && shows('endHead')}
        <StyleRow label={t('Heads')}>
          <OnDemand load={() => import('./ArrowHeads.svelte')} props={{ editor }} />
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
    {#if hasActions}<OnDemand load={() => import('./ArrangeButtons.svelte')} props={{ editor }} />{/if}
  </section>
{/if}

<style>
  section {
    --inset: 10px;
    --control: 38px;
    display: grid;
    gap: 6px;
    width: calc(7 * var(--control) + 12px);
    max-height: 100%;
    padding: var(--inset) var(--space-3);
    overflow: hidden auto;
    scrollbar-width: thin;
  }

  @media (pointer: fine) {
    section {
      --control: 32px;
    }
  }

  /* It opens over the buttons at the side of the screen. */
  .narrow {
    z-index: 1;
    align-self: end;
    max-height: max(46dvh, 200px);
  }

  input {
    height: calc(var(--control) - var(--space-2));
    margin: 0;
  }
</style>
