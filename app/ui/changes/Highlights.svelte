<!-- @component Boxes around what changed, with what was deleted drawn faintly where it was. -->
<script lang="ts">
  import { onAssetLoaded } from '../../core/board/drawing/pending-assets'
  import { around, expand, heightOf, overlaps, widthOf } from '../../core/board/geometry/bounds'
  import type { Editor } from '../../editor/editor'
  import { boardToScreen, viewOf } from '../../render/camera'
  import { paintShapes } from '../../render/painter'
  import { theme } from '../kit/theme'
  import { paintOfTone, type Highlight } from './highlights'

  /** More on one screen would cost a frame, and could not be told apart. The list has them all. */
  const MOST = { boxes: 1500, ghosts: 300 }
  const MARGIN_PIXELS = 6
  const LEAST_PIXELS = 10
  /** The middle of a pin from its tip, in pixels. */
  const PIN = { x: 17, y: -13, reach: 25 }

  interface Props {
    editor: Editor
    /** Functions, so that this follows its owner's state from another part of the page. */
    highlights: () => readonly Highlight[]
    current?: () => Highlight | undefined
  }

  const { editor, highlights, current }: Props = $props()
  const { camera, size } = $derived(editor.view)
  let canvas: HTMLCanvasElement
  let assets = $state(0)
  $effect(() => onAssetLoaded(() => assets++))

  function paintBox(context: CanvasRenderingContext2D, highlight: Highlight, isCurrent: boolean): void {
    const { zoom } = $camera
    const spread = Math.max(widthOf(highlight), heightOf(highlight)) * zoom
    const margin = Math.max(Math.min(MARGIN_PIXELS, spread / 8), (LEAST_PIXELS - spread) / 2)
    const box = highlight.isPin
      ? around({ x: highlight.minX + PIN.x / zoom, y: highlight.minY + PIN.y / zoom }, PIN.reach / zoom)
      : expand(highlight, margin / zoom)
    const { x, y } = boardToScreen($camera, { x: box.minX, y: box.minY })
    context.strokeStyle = context.fillStyle = paintOfTone(highlight.tone, $theme)
    context.setLineDash(highlight.tone === 'deleted' ? [6, 4] : [])
    context.lineWidth = isCurrent ? 3 : 1.5
    context.beginPath()
    context.roundRect(x, y, widthOf(box) * zoom, heightOf(box) * zoom, MARGIN_PIXELS)
    context.globalAlpha = isCurrent ? 0.1 : 0.04
    context.fill()
    context.globalAlpha = isCurrent || !current?.() ? 1 : 0.55
    context.stroke()
  }

  $effect(() => {
    void assets
    const [context, scale, chosen] = [canvas.getContext('2d'), devicePixelRatio, current?.()]
    if (!context) return
    const [width, height] = [Math.round($size.width * scale), Math.round($size.height * scale)]
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    context.reset()
    const view = viewOf($camera, $size)
    const others = highlights()
      .filter((one) => one !== chosen && overlaps(one, view))
      .slice(0, MOST.boxes)
    // A picture would only show as a placeholder here. Its row in the list has it.
    const ghosts = [...(chosen ? [chosen] : []), ...others]
      .flatMap((one) => one.ghosts)
      .filter(({ image }) => !image)
    paintShapes(context, ghosts.slice(0, MOST.ghosts).reverse(), {
      camera: { ...$camera, zoom: $camera.zoom * scale },
      theme: $theme,
    })
    context.globalCompositeOperation = 'destination-in'
    context.globalAlpha = 0.45
    context.fillRect(0, 0, width, height)
    context.globalCompositeOperation = 'source-over'
    context.scale(scale, scale)
    for (const one of others) paintBox(context, one, false)
    if (chosen) paintBox(context, chosen, true)
  })
</script>

<canvas bind:this={canvas} aria-hidden="true" data-highlights></canvas>

<style>
  canvas {
    position: absolute;
    z-index: -2;
    inset: 0;
    width: 100%;
    height: 100%;
  }
</style>
