<!-- @component Hides what lies around the slide, for its presenter and those who follow. -->
<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import { boardToScreen } from '../../render/camera'
  import type { Presenting } from '../../workshop/presenting/presenting'

  const { editor, presenting }: { editor: Pick<Editor, 'board' | 'view'>; presenting: Presenting } = $props()
  const { camera } = $derived(editor.view)
  const { current } = $derived(presenting.slides)
  const { leader } = $derived(presenting.following)
  const slide = $derived($current ?? $leader?.shown.slide)
  const frame = $derived(slide?.isInView ? editor.board.get(slide.frame) : undefined)
  const hole = $derived.by(() => {
    if (!frame) return undefined
    const from = boardToScreen($camera, { x: frame.minX, y: frame.minY })
    const to = boardToScreen($camera, { x: frame.maxX, y: frame.maxY })
    return `M${from.x} ${from.y}H${to.x}V${to.y}H${from.x}z`
  })
</script>

{#if hole}<svg aria-hidden="true"><path d="M0 0H20000V20000H0z{hole}" fill-rule="evenodd" /></svg>{/if}

<style>
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    fill: var(--canvas);
  }
</style>
