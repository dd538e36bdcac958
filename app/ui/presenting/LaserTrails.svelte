<script lang="ts">
  import type { ReadableAtom } from 'nanostores'
  import { getStroke } from 'perfect-freehand'
  import type { Point } from '../../core/board/geometry/point'
  import type { Editor } from '../../editor/editor'
  import { boardToScreen } from '../../render/camera'
  import type { Companion } from '../../core/sync/status'
  import { Trails } from '../../workshop/presenting/trails'
  import type { RoomState } from '../../workshop/room-state'

  interface Props {
    editor: Pick<Editor, 'view' | 'pointers'>
    roomState: RoomState
    companions: ReadableAtom<readonly Companion[]>
  }

  const BEAM = { size: 7, thinning: 0, streamline: 0.4, last: true, start: { taper: true } }

  const { editor, roomState, companions }: Props = $props()
  const { camera } = $derived(editor.view)
  const history = new Trails()
  let trails = $state.raw<Point[][]>([])
  let frame = 0

  function paint(): void {
    const faded = history.fade(performance.now())
    trails = faded.trails
    frame = faded.isFading ? requestAnimationFrame(paint) : 0
  }

  function look(): void {
    const cursorOf = (id: string): Point | null | undefined =>
      companions.get().find((one) => one.id === id)?.activity.cursor
    const lasers = [{ id: '', shown: roomState.own.get() }, ...roomState.others.get()]
      .filter(({ shown }) => shown.isPointing)
      .flatMap(({ id }) => {
        const cursor = id ? cursorOf(id) : editor.pointers.position.get()
        return cursor ? [[id, cursor] as const] : []
      })
    if (history.point(new Map(lasers), performance.now())) frame ||= requestAnimationFrame(paint)
  }

  $effect(() => {
    const stops = [
      ...[companions, roomState.own, roomState.others].map((store) => store.listen(look)),
      editor.pointers.position.listen(() => roomState.own.get().isPointing && look()),
    ]
    return () => stops.forEach((stop) => stop())
  })
</script>

{#if trails.length > 0}
  <svg aria-hidden="true">
    {#each trails as trail, index (index)}
      {const points = $derived(trail.map((point) => boardToScreen($camera, point)))}
      <polygon points={points.length > 1 ? getStroke(points, BEAM).join(' ') : ''} />
      <circle data-laser cx={points.at(-1)?.x} cy={points.at(-1)?.y} r="5" />
    {/each}
  </svg>
{/if}

<style>
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    fill: #f5222d;
  }

  circle {
    stroke: #f5222d55;
    stroke-width: 8;
  }
</style>
