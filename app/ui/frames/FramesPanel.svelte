<!-- @component The board's frames in the order of its slides: a way around a large board, and the place to arrange them. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import { tick } from 'svelte'
  import { framesInOrder } from '../../core/board/frame-order'
  import { boundsOfBox, centerOf, containsPoint } from '../../core/board/geometry/bounds'
  import type { Shape } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import { addNextPage, levelOf, reorderFrame } from '../../editor/actions/frames'
  import type { Editor } from '../../editor/editor'
  import SidePanel from '../chrome/SidePanel.svelte'
  import Button from '../kit/Button.svelte'
  import { isCompact } from '../kit/media'
  import FrameRow from './FrameRow.svelte'

  /** A row that is dragged this near the list's edge scrolls it, in pixels. */
  const EDGE = 28
  const MAX_INDENT = 3

  const { editor, blobs, onclose }: { editor: Editor; blobs: StoredBoard['blobs']; onclose: () => void } =
    $props()
  const { board, view, events } = $derived(editor)
  const { mayChangeAll } = $derived(facilitationOf(board))
  const { camera } = $derived(view)
  // The board gives the same list until a frame changes.
  let unordered = $state.raw<readonly Shape[]>([])
  $effect.pre(() => {
    unordered = board.frames()
    return board.onChange(() => (unordered = board.frames()))
  })
  const frames = $derived(framesInOrder({ frames: () => unordered }))
  const numbers = $derived(
    new Map(frames.filter(({ skipped }) => !skipped).map(({ id }, index) => [id, index + 1])),
  )
  const current = $derived.by(() => {
    const free = view.freeBounds($camera)
    const isLookedAt = (frame: Shape): boolean => containsPoint(boundsOfBox(frame), centerOf(free))
    return frames.findLast(isLookedAt)?.id
  })
  let list = $state<HTMLElement>()
  let dragging = $state.raw<{ id: string; over: string; side: 'above' | 'below' | null }>()

  const rowOf = (id: string): Element | null | undefined =>
    list?.querySelector(`[data-frame="${CSS.escape(id)}"]`)

  async function move(frame: Shape, to: number): Promise<void> {
    const focused = document.activeElement
    reorderFrame(board, frame, to)
    events.emit('announce', t('Moved to place {number}', { number: to + 1 }))
    await tick()
    // A row loses the focus as it is moved.
    if (focused instanceof HTMLElement) focused.focus()
  }

  function grab(frame: Shape, press: PointerEvent): void {
    const level = levelOf(frames, frame)
    const from = level.indexOf(frame)
    const listening = new AbortController()
    let [to, y] = [from, press.clientY]

    function follow(): void {
      if (listening.signal.aborted) return
      const scroller = list?.parentElement
      const { top = 0, bottom = 0 } = scroller?.getBoundingClientRect() ?? {}
      if (y !== press.clientY)
        scroller?.scrollBy(0, (Math.max(0, y - bottom + EDGE) - Math.max(0, top + EDGE - y)) / 3)
      to = Math.max(
        0,
        level.findLastIndex(({ id }) => (rowOf(id)?.getBoundingClientRect().top ?? Infinity) <= y),
      )
      dragging = {
        id: frame.id,
        over: level[to]?.id ?? '',
        side: to === from ? null : to < from ? 'above' : 'below',
      }
    }
    const everyFrame = (): void =>
      void (listening.signal.aborted || (follow(), requestAnimationFrame(everyFrame)))

    function drop({ type }: Event): void {
      follow()
      listening.abort()
      dragging = undefined
      if (type === 'pointerup' && to !== from && $mayChangeAll) void move(frame, to)
    }

    list?.setPointerCapture(press.pointerId)
    addEventListener('pointermove', ({ clientY }) => (y = clientY), listening)
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, drop, listening)
    everyFrame()
  }

  /** On a phone the list takes half of the screen, which the frame needs if it is to be read. */
  async function jump(frame: Shape): Promise<void> {
    const shown = view
    if (isCompact.get()) {
      onclose()
      // The view learns of its room once the next frame is laid out.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    }
    shown.glideTo(shown.fitting(frame, 2))
  }

  async function addPage(): Promise<void> {
    const id = addNextPage(editor)
    view.glideTo(view.fitting(board.get(id)))
    await tick()
    rowOf(id)?.scrollIntoView({ block: 'nearest' })
  }
</script>

{#snippet actions()}<Button icon={Plus} onclick={addPage}>{t('Add a page')}</Button>{/snippet}

<SidePanel title={t('Frames')} {onclose} actions={$mayChangeAll ? actions : undefined}>
  {#if frames.length === 0}
    <p class="muted">
      {t('This board has no frames yet. Each frame is a page, and a slide when you present.')}
    </p>
  {:else}
    <ol bind:this={list}>
      {#each frames as frame (frame.id)}
        <li
          data-frame={frame.id}
          aria-current={frame.id === current || undefined}
          class={[dragging?.over === frame.id && dragging.side, { lifted: dragging?.id === frame.id }]}
          style:margin-inline-start="{Math.min(frame.layer, MAX_INDENT) * 16}px"
        >
          <FrameRow
            {editor}
            {blobs}
            {frame}
            number={numbers.get(frame.id)}
            level={() => levelOf(frames, frame)}
            onjump={() => jump(frame)}
            onmove={(to) => move(frame, to)}
            ongrab={(event) => grab(frame, event)}
          />
        </li>
      {/each}
    </ol>
  {/if}
</SidePanel>

<style>
  ol {
    margin-inline: calc(-1 * var(--space-1));
    padding: 0;
  }

  li {
    display: flex;
    align-items: center;
    height: 66px;
    border-block: 1px solid transparent;
    border-radius: var(--radius);
  }

  @media (hover: hover) {
    li:hover {
      background: var(--hover);
    }
  }

  li[aria-current] {
    background: var(--accent-soft);
  }

  .lifted {
    opacity: 0.5;
  }

  .above,
  .below {
    border-radius: 0;
  }

  .above {
    box-shadow: inset 0 2px var(--accent);
  }

  .below {
    box-shadow: inset 0 -2px var(--accent);
  }
</style>
