<script lang="ts">
  import type { ReadableAtom } from 'nanostores'
  import { t } from '../../core/language/translate'

  /** The milliseconds that it starts from, or null. */
  const { countdown }: { countdown: ReadableAtom<number | null> } = $props()
  let seconds = $state(0)

  $effect(() => {
    if ($countdown === null) return
    seconds = Math.ceil($countdown / 1000)
    const ticking = setInterval(() => (seconds = Math.max(1, seconds - 1)), 1000)
    return () => clearInterval(ticking)
  })
</script>

<!-- It covers the board, so that the touch which stops it leaves no dot. -->
{#if $countdown !== null}
  <div class="cover">
    <div class="popup stack" role="alert">
      <h2>{t('Starting afresh in {seconds, plural, one {# second} other {# seconds}}', { seconds })}</h2>
      <p class="muted">{t('Touch the screen to keep drawing.')}</p>
    </div>
  </div>
{/if}

<style>
  .cover {
    position: fixed;
    z-index: var(--layer-popup);
    inset: 0;
    display: grid;
    place-items: center;
    padding: var(--space-4);
    background: var(--scrim);
    pointer-events: auto;
    touch-action: none;
  }

  .popup {
    padding: var(--space-6);
    font-size: clamp(1rem, 2vw, 2rem);
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
</style>
