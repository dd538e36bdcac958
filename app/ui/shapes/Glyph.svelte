<!-- @component A shape's figures as a small picture, drawn by the same code as on the board. -->
<script lang="ts">
  import { readRecord } from '../../core/board/document/record'
  import { pathData } from '../../core/board/geometry/path'
  import { kindOf } from '../../core/board/kinds'
  import { stencilForms } from '../../core/board/kinds/stencil'
  import type { StencilType } from '../../core/board/kinds/stencil-types'
  import type { IconArt } from '../../core/board/shape'
  import { theme } from '../kit/theme'

  const { type, icon, size }: { type: string; icon?: IconArt; size: number } = $props()

  const drawn = $derived.by(() => {
    const kind = stencilForms()?.[type as StencilType] ?? kindOf({ type })
    const { width = 1, height = 1 } = icon ?? kind.firstSize ?? {}
    const scale = size / Math.max(width, height)
    // A lifeline is too narrow to be known at this size.
    const box = { width: Math.max(width * scale, icon ? 0 : size * 0.6), height: height * scale }
    const shape = readRecord('glyph', { type, icon, ...box, strokeWidth: 1.5, rounding: size / 10 })
    const look = { theme: $theme, scale: Infinity }
    return { ...box, figures: (shape && (kind.sample?.(shape, look) ?? kind.figures(shape, look))) ?? [] }
  })
</script>

<svg
  viewBox="{(drawn.width - size) / 2} {(drawn.height - size) / 2} {size} {size}"
  style:width="{size}px"
  style:height="{size}px"
  aria-hidden="true"
>
  {#each drawn.figures as { trace, fill, stroke, strokeWidth, dashes }, index (index)}
    <path
      d={pathData(trace)}
      fill={fill ?? 'none'}
      stroke={stroke ?? 'none'}
      stroke-width={strokeWidth}
      stroke-dasharray={dashes.join(' ') || undefined}
    />
  {/each}
</svg>

<style>
  svg {
    flex: none;
    overflow: visible;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
