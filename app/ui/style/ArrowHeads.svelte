<script lang="ts">
  import { HEADS, type Head } from '../../core/board/style'
  import type { Theme } from '../../core/board/palette'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { paintShapes } from '../../render/painter'
  import IconButton from '../kit/IconButton.svelte'
  import { theme } from '../kit/theme'
  import BarPopover from './BarPopover.svelte'

  type End = 'startHead' | 'endHead'

  const { editor }: { editor: Pick<Editor, 'board' | 'styles'> } = $props()
  const choice = $derived(editor.styles.current)

  const ENDS: readonly (readonly [End, string])[] = [
    ['startHead', t('Head at the start')],
    ['endHead', t('Head at the end')],
  ]
  // prettier-ignore
  const NAMES: Readonly<Record<Head, string>> = {
    none: t('None'), arrow: t('Arrow'), bar: t('Bar'),
    triangle: t('Triangle'), 'triangle-outline': t('Hollow triangle'),
    circle: t('Circle'), 'circle-outline': t('Hollow circle'),
    diamond: t('Diamond'), 'diamond-outline': t('Hollow diamond'),
    one: t('One'), many: t('Many'), 'one-or-many': t('One or many'), 'exactly-one': t('Exactly one'),
    'zero-or-one': t('Zero or one'), 'zero-or-many': t('Zero or many'),
  }

  /** The board's own painter draws each sample, so it is what the arrow will get. */
  function paintSample(canvas: HTMLCanvasElement, end: End, head: Head, theme: Theme): void {
    const points = [{ x: 0, y: 0 }, { x: 32, y: 0 }] // prettier-ignore
    const sample = editor.board.preview({ type: 'arrow', x: 2, y: 10, width: 32, points, [end]: head })
    const context = canvas.getContext('2d')
    if (!sample || !context) return
    context.clearRect(0, 0, canvas.width, canvas.height)
    paintShapes(context, [sample], { camera: { x: 0, y: 0, zoom: 2 }, theme })
  }
</script>

{#snippet sample(end: End, head: Head)}
  <canvas width="72" height="40" {@attach (canvas) => paintSample(canvas, end, head, $theme)}></canvas>
{/snippet}

{#each ENDS as [end, label] (end)}
  <BarPopover {label}>
    {#snippet face()}{@render sample(end, $choice.values[end] ?? 'none')}{/snippet}
    {#snippet children(close)}
      <div class="heads">
        {#each HEADS as head (head)}
          <IconButton
            label={NAMES[head]}
            pressed={head === $choice.values[end]}
            onclick={() => {
              editor.styles.apply({ [end]: head })
              close()
            }}
          >
            {@render sample(end, head)}
          </IconButton>
        {/each}
      </div>
    {/snippet}
  </BarPopover>
{/each}

<style>
  .heads {
    display: grid;
    grid-template-columns: repeat(5, 44px);
    gap: 2px;
  }

  canvas {
    width: 27px;
    height: 15px;
  }
</style>
