<!-- @component What floats above every screen: dialogs, toasts and the tooltip. Mount it once. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import { openDialogs } from './dialogs'
  import { ignoreSecondClicks } from './second-click'
  import './theme.css'
  import ToastCard from './ToastCard.svelte'
  import { toasts } from './toasts'
  import Tooltip from './Tooltip.svelte'
  import { shownTip } from './tooltip'

  ignoreSecondClicks(window)
</script>

{#each $openDialogs as dialog (dialog)}
  <dialog.component {...dialog.props} />
{/each}

<section id="toasts" aria-label={t('Messages')} aria-live="polite" class={{ high: $openDialogs.length > 0 }}>
  {#each $toasts as toast (toast)}<ToastCard {toast} />{/each}
</section>

{#if $shownTip}<Tooltip tip={$shownTip} />{/if}

<style>
  section {
    position: fixed;
    z-index: var(--layer-toast);
    inset: auto var(--space-2) calc(env(safe-area-inset-bottom) + 2 * var(--control) + var(--space-6));
    display: grid;
    justify-items: center;
    gap: var(--space-2);
    pointer-events: none;
  }

  /* Quick note and Raise hand are at this height, by the edge. */
  @media (max-width: 640px) {
    :global(body:has(.chrome > .side button)) section:not(.high) {
      right: calc(var(--control) + var(--space-6));
    }
  }

  /* A dialog's buttons are at its foot. */
  .high {
    inset: var(--space-2) var(--space-2) auto;
  }
</style>
