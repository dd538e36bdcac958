<!-- @component A sheet of choices by a style bar. Unlike a popover it leaves the keys with the board or the open text. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte'
  import { expand } from '../../core/board/geometry/bounds'
  import type { Point } from '../../core/board/geometry/point'
  import { focusChoice } from '../chrome/focus'
  import { barAround } from './bar-context'
  import { placeSheet } from './placing'

  const MARGIN = 6

  interface Props {
    label: string
    anchor: HTMLElement
    onclose: () => void
    children: Snippet
  }

  const { label, anchor, onclose, children }: Props = $props()
  const bar = barAround()
  let sheet: HTMLElement
  let place = $state.raw<Point>()

  function findPlace(): void {
    const { left, top, right, bottom } = anchor.getBoundingClientRect()
    const button = expand({ minX: left, minY: top, maxX: right, maxY: bottom }, MARGIN)
    const screen = { minX: 0, minY: 0, maxX: innerWidth, maxY: visualViewport?.height ?? innerHeight }
    const size = { width: sheet.offsetWidth, height: sheet.offsetHeight }
    place = placeSheet(size, button, bar?.subject() ?? null, expand(screen, -MARGIN))
  }

  function closeIfElsewhere({ target }: Event): void {
    if (!sheet.contains(target as Node) && !anchor.contains(target as Node)) onclose()
  }

  function onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return
    event.stopPropagation()
    onclose()
  }

  onMount(() => {
    const button = anchor
    const listening = new AbortController()
    const options = { capture: true, signal: listening.signal }
    // Typing on closes it too, so that the next Escape ends the typing.
    for (const type of ['pointerdown', 'click', 'wheel', 'beforeinput'])
      addEventListener(type, closeIfElsewhere, options)
    addEventListener('keydown', onKey, options)
    addEventListener('resize', onclose, options)
    const release = bar?.holdStill()
    const observer = new ResizeObserver(findPlace)
    observer.observe(sheet)
    findPlace()
    const isByKeyboard = document.activeElement === button
    if (isByKeyboard) focusChoice(sheet)
    return () => {
      listening.abort()
      observer.disconnect()
      release?.()
      if (isByKeyboard && document.activeElement === document.body) button.focus()
    }
  })
</script>

<div
  bind:this={sheet}
  class="popup"
  role="group"
  aria-label={label}
  style:left="{place?.x ?? 0}px"
  style:top="{place?.y ?? 0}px"
>
  {@render children()}
</div>

<style>
  div {
    --control: 38px;
    position: fixed;
    display: grid;
    gap: 6px;
    width: max-content;
    max-height: calc(100dvh - 12px);
    padding: var(--space-2);
    overflow: hidden auto;
    pointer-events: auto;
  }

  @media (pointer: fine) {
    div {
      --control: 32px;
    }
  }
</style>
