<!-- @component A button for each group of styles that has an effect on the selection, or else on the next shape. -->
<script lang="ts">
  import ALargeSmall from '@lucide/svelte/icons/a-large-small'
  import Blend from '@lucide/svelte/icons/blend'
  import { kindOf } from '../../core/board/kinds'
  import { paintOf } from '../../core/board/palette'
  import { TEXT_STYLES, type StyleKey } from '../../core/board/style'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { theme } from '../kit/theme'
  import ArrowHeads from './ArrowHeads.svelte'
  import BarPopover from './BarPopover.svelte'
  import GlyphPicture from './GlyphPicture.svelte'
  import StyleChoices from './StyleChoices.svelte'

  const LINE: readonly StyleKey[] = ['strokeWidth', 'fixedWidth', 'dash', 'roughness', 'rounding', 'route']
  const LINE_GLYPH = { path: 'M3 4.5h14M3 9.5h14v1H3zM3 14.5h14v2H3z', width: 1.2, filled: true } as const
  const MIXED = 'conic-gradient(#f55, #fc3, #4c6, #3cd, #66f, #e5c, #f55)'

  const { editor }: { editor: Editor } = $props()
  const choice = $derived(editor.styles.current)
  const selected = $derived(editor.selection.current)
  const editing = $derived(editor.text.current)
  const { keys, values, types } = $derived($choice)

  const areNotes = $derived(types.every((type) => kindOf({ type }).fillRole === 'note'))
  const hasText = $derived(
    !!$editing ||
      types.some((type) => kindOf({ type }).isBareText || kindOf({ type }).isNote) ||
      $selected.unlocked.some((shape) => shape.text),
  )
  const colors = $derived([
    { only: ['stroke', 'opacity'], label: t('Colour'), role: 'ink' },
    {
      only: ['fill', 'fillStyle', 'opacity'],
      label: areNotes ? t('Colour') : t('Fill'),
      role: areNotes ? 'note' : 'fill',
    },
  ] as const)
</script>

{#each colors as { only, label, role } (only[0])}
  {#if keys.includes(only[0])}
    {const color = $derived(values[only[0]])}
    <BarPopover {label}>
      {#snippet face()}
        <span
          class={{ ring: role === 'ink' && keys.includes('fill'), none: color === 'none' }}
          style:--paint={color ? paintOf(color, role, $theme) : MIXED}
        ></span>
      {/snippet}
      <StyleChoices {editor} {only} />
    </BarPopover>
  {/if}
{/each}
{#if keys.includes('opacity') && !keys.includes('stroke') && !keys.includes('fill')}
  <BarPopover label={t('Opacity')} icon={Blend}><StyleChoices {editor} only={['opacity']} /></BarPopover>
{/if}
{#if !$editing && LINE.some((key) => keys.includes(key))}
  <BarPopover label={t('Line style')}>
    {#snippet face()}<GlyphPicture glyph={LINE_GLYPH} />{/snippet}
    <StyleChoices {editor} only={LINE} />
  </BarPopover>
{/if}
{#if !$editing && keys.includes('endHead')}<ArrowHeads {editor} />{/if}
{#if hasText && keys.includes('font')}
  <BarPopover label={t('Text style')} icon={ALargeSmall}>
    <StyleChoices {editor} only={[...TEXT_STYLES, 'verticalAlign']} />
  </BarPopover>
{/if}

<style>
  span {
    display: grid;
    width: calc(var(--icon) + 2px);
    height: calc(var(--icon) + 2px);
    border-radius: 50%;
    background: var(--paint);
    box-shadow: inset 0 0 0 1px light-dark(#00000038, #ffffff4d);
    forced-color-adjust: none;
  }

  /* Beside a fill, the outline's colour is shown as an outline. */
  .ring:not(.none)::after {
    margin: 4px;
    border-radius: 50%;
    background: var(--surface);
    content: '';
  }

  .none {
    background: linear-gradient(135deg, transparent 46%, var(--danger) 47% 53%, transparent 54%);
  }
</style>
