<script lang="ts">
  import { onMount } from 'svelte'
  import { heightOf, union, widthOf, type Bounds } from '../../core/board/geometry/bounds'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { boardToScreen, cameraFitting, screenToBoard, viewOf, type Camera } from '../../render/camera'
  import { Minimap } from '../../render/minimap'
  import { theme } from '../kit/theme'
  import { onChangeThrottled } from './throttled-changes'

  const SIZE = { width: 188, height: 124 }
  const MARGIN = 6
  const REFRESH_MILLISECONDS = 500

  const { editor }: { editor: Pick<Editor, 'board' | 'view'> } = $props()
  const { board, view } = $derived(editor)
  const { camera, size } = $derived(view)
  let host: HTMLElement
  let minimap = $state.raw<Minimap>()
  let content = $state.raw<Bounds | null>(null)
  /** The map holds still under a drag, which would otherwise chase it. */
  let held = $state.raw<Camera>()

  const visible = $derived(viewOf($camera, $size))
  const map = $derived(held ?? cameraFitting(union(content ?? visible, visible), SIZE, MARGIN))

  onMount(() => {
    const shown = (minimap = new Minimap(host, board))
    content = board.bounds()
    const stop = onChangeThrottled(board, REFRESH_MILLISECONDS, () => (content = board.bounds()))
    return () => {
      stop()
      shown.destroy()
    }
  })

  $effect(() => minimap?.show(map, SIZE, $theme))

  function placed(bounds: Bounds): string {
    const { x, y } = boardToScreen(map, { x: bounds.minX, y: bounds.minY })
    return `translate: ${x}px ${y}px; width: ${widthOf(bounds) * map.zoom}px; height: ${heightOf(bounds) * map.zoom}px`
  }

  function goTo(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.type === 'pointerdown' && event.button === 0) {
      event.currentTarget.setPointerCapture(event.pointerId)
      held = map
    }
    if (!held) return
    const point = screenToBoard(held, { x: event.offsetX, y: event.offsetY })
    view.hold(point, { x: $size.width / 2, y: $size.height / 2 }, view.zoom)
  }
</script>

<div class="island">
  <div
    class="map"
    role="img"
    aria-label={t('Minimap')}
    style:width="{SIZE.width}px"
    style:height="{SIZE.height}px"
    onpointerdown={goTo}
    onpointermove={goTo}
    onlostpointercapture={() => (held = undefined)}
  >
    <div bind:this={host}></div>
    <div class="window" style={placed(visible)}></div>
  </div>
</div>

<style>
  .map {
    position: relative;
    overflow: hidden;
    border-radius: var(--radius);
    background: var(--canvas);
    cursor: pointer;
    contain: strict;
    touch-action: none;
  }

  .map > div {
    position: absolute;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }

  .window {
    min-width: 5px;
    min-height: 5px;
    border: 1.5px solid var(--accent);
    border-radius: 3px;
    background: color-mix(in srgb, var(--accent) 7%, transparent);
  }
</style>
