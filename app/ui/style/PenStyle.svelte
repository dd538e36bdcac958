<!-- @component The pen's few choices, above the toolbar. It is on the first screen, so the rest is fetched on demand. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import { paintOf, type Color } from '../../core/board/palette'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { isStyleBar } from '../chrome/focus'
  import Anchored from '../kit/Anchored.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { theme } from '../kit/theme'
  import { colorName } from './color-name'

  const PEN: readonly Color[] = ['black', 'red', 'blue', 'green', 'orange']
  const HIGHLIGHTER: readonly Color[] = ['yellow', 'green', 'pink', 'blue', 'orange']
  const WIDTHS = [
    [2, t('Medium')],
    [4, t('Thick')],
    [8, t('Very thick')],
  ] as const

  const { editor }: { editor: Editor } = $props()
  const { styles, tool } = $derived(editor)
  const { current } = $derived(styles)
  const { size } = $derived(editor.view)
  const { stroke = 'black', strokeWidth } = $derived($current.values)
  /** A colour from the full sheet takes the last place, so that the pen's colour always shows. */
  const colors = $derived.by(() => {
    const usual = ($tool === 'pen' ? PEN : HIGHLIGHTER).slice(0, $size.width < 380 ? 4 : 5)
    return usual.includes(stroke) ? usual : usual.with(-1, stroke)
  })
</script>

<div class="island" role="group" aria-label={t('Style')} data-style-bar {@attach isStyleBar}>
  {#each colors as color (color)}
    <IconButton
      label={colorName(color, 'ink', $theme)}
      pressed={color === stroke}
      onclick={() => styles.apply({ stroke: color })}
    >
      <span class="dot" style:background={paintOf(color, 'ink', $theme)}></span>
    </IconButton>
  {/each}
  {#each $size.width < 520 ? [] : WIDTHS as [width, label] (width)}
    <IconButton {label} pressed={width === strokeWidth} onclick={() => styles.apply({ strokeWidth: width })}>
      <span style:height="{width}px"></span>
    </IconButton>
  {/each}
  <Anchored kind="group" load={() => import('./PenSheet.svelte')}>
    {#snippet trigger(props)}<IconButton {...props} label={t('More styles')} icon={Ellipsis} />{/snippet}
    {#snippet popup(Sheet, anchor, onclose)}<Sheet {editor} {anchor} {onclose} />{/snippet}
  </Anchored>
</div>

<style>
  span {
    width: var(--icon);
    border-radius: var(--icon);
    background: currentColor;
    forced-color-adjust: none;
  }

  .dot {
    height: var(--icon);
    box-shadow: inset 0 0 0 1px #8884;
  }
</style>
