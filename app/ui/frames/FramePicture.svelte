<!-- @component A frame's thumbnail. It is painted only while its row is in sight, and again when the frame has changed. -->
<script lang="ts">
  import type { Board } from '../../core/board/board'
  import { boundsOfBox, overlaps } from '../../core/board/geometry/bounds'
  import { showsIn } from '../../core/files/export/sheets'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import { paintOverview } from '../home/overview'
  import { theme } from '../kit/theme'

  const SIZE = { width: 208, height: 128 }
  const REPAINT_MILLISECONDS = 700

  const { board, id, blobs }: { board: Board; id: string; blobs: StoredBoard['blobs'] } = $props()
  let address = $state<string>()

  function keepPainted(box: HTMLElement): () => void {
    const shownTheme = $theme
    let [isStale, isInSight] = [true, false]
    let timer: number | undefined

    async function paint(): Promise<void> {
      const frame = board.get(id)
      timer = undefined
      if (!frame || !isStale || !isInSight) return
      isStale = false
      const bounds = boundsOfBox(frame)
      const shapes = board.within(bounds).filter((shape) => showsIn(frame, shape))
      const picture = await paintOverview(
        shapes,
        SIZE,
        shownTheme,
        (hash) => blobs.get(hash),
        undefined,
        bounds,
      )
      if (box.isConnected) address = URL.createObjectURL(picture)
    }

    const observer = new IntersectionObserver((entries) => {
      isInSight = !!entries.at(-1)?.isIntersecting
      void paint()
    })
    observer.observe(box)
    const stop = board.onChange((changes) => {
      const frame = board.get(id)
      isStale ||= changes.some(({ before, after }) =>
        [before, after].some((one) => one && frame && overlaps(one, frame)),
      )
      if (isStale) timer ??= window.setTimeout(paint, REPAINT_MILLISECONDS)
    })
    return () => {
      observer.disconnect()
      stop()
      clearTimeout(timer)
    }
  }

  $effect(() => {
    const shown = address
    return () => shown && URL.revokeObjectURL(shown)
  })
</script>

<span {@attach keepPainted}>
  {#if address}<img src={address} alt="" draggable="false" />{/if}
</span>

<style>
  span {
    display: grid;
    flex: none;
    width: 91px;
    height: 56px;
    overflow: hidden;
    border-radius: 6px;
    background: var(--sunken);
  }

  img {
    width: 91px;
    height: 56px;
  }
</style>
