<script lang="ts">
  import { clamp } from '../../core/board/geometry/point'
  import { shortcutText } from './key-names'
  import type { Tip } from './tooltip'

  const GAP = 8

  const { tip }: { tip: Tip } = $props()

  function place(element: HTMLElement): void {
    const { left, width, top, bottom } = tip.anchor.getBoundingClientRect()
    const { offsetWidth, offsetHeight } = element
    const x = clamp(left + (width - offsetWidth) / 2, GAP, innerWidth - offsetWidth - GAP)
    const y = top > innerHeight / 2 ? top - offsetHeight - GAP : bottom + GAP
    element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`
  }
</script>

<!-- It repeats its control's name, so a screen reader has no use for it. -->
<div aria-hidden="true" {@attach place}>
  {tip.label}
  {#if tip.shortcut}<span>{shortcutText(tip.shortcut)}</span>{/if}
</div>

<style>
  div {
    position: fixed;
    top: 0;
    left: 0;
    z-index: var(--layer-tooltip);
    max-width: 280px;
    padding: var(--space-1) var(--space-2);
    border-radius: 6px;
    background: var(--text);
    color: var(--surface);
    font-size: var(--text-small);
    pointer-events: none;
  }

  span {
    margin-inline-start: var(--space-1);
    opacity: 0.7;
  }
</style>
