<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause'
  import Play from '@lucide/svelte/icons/play'
  import X from '@lucide/svelte/icons/x'
  import type { Snippet } from 'svelte'
  import { t } from '../../core/language/translate'
  import type { Timer } from '../../workshop/presenting/timer'
  import IconButton from '../kit/IconButton.svelte'
  import Popover from '../kit/Popover.svelte'

  interface Props {
    timer: Timer
    chime: () => unknown
    /** In the bar they are folded away behind the digits. */
    buttons: 'beside' | 'folded' | 'none'
    /** Shown while there is no timer. */
    children?: Snippet
  }

  const { timer, chime, buttons, children }: Props = $props()
  const { setting } = $derived(timer)
  const isFolded = $derived(buttons === 'folded')
  let seconds = $state<number | null>(null)

  $effect(() => {
    const isRunning = $setting?.isRunning
    let [next, wasCounting] = [0, false]
    function tick(): void {
      const left = timer.left()
      seconds = left && Math.ceil(left / 1000)
      if (left === 0 && wasCounting) chime()
      wasCounting = !!left
      if (left !== null && isRunning) next = window.setTimeout(tick, left % 1000 || 1000)
    }
    tick()
    return () => clearTimeout(next)
  })

  const digitsOf = (all: number): string => `${Math.floor(all / 60)}:${String(all % 60).padStart(2, '0')}`
</script>

{#snippet digits(left: number)}
  <span role="timer" aria-label={t('Timer')} class={{ muted: !$setting?.isRunning }}>{digitsOf(left)}</span>
{/snippet}

{#snippet controls()}
  {#if seconds}
    <IconButton
      label={$setting?.isRunning ? t('Pause the timer') : t('Resume the timer')}
      icon={$setting?.isRunning ? Pause : Play}
      onclick={() => timer.setRunning(!$setting?.isRunning)}
    />
  {/if}
  <IconButton label={t('Add a minute')} data-repeats onclick={() => timer.add(60_000)}>+1</IconButton>
  <IconButton label={t('Stop the timer')} icon={X} onclick={() => timer.stop()} />
{/snippet}

{#if seconds === null}
  {@render children?.()}
{:else}
  <div class={[isFolded ? 'folded' : 'island', { ended: seconds === 0 }]}>
    {#if isFolded}
      <Popover label={t('Timer')} side="top">
        {#snippet trigger(props)}
          <IconButton {...props} label="{t('Timer')} {digitsOf(seconds ?? 0)}">
            {@render digits(seconds ?? 0)}
          </IconButton>
        {/snippet}
        <div class="row">{@render controls()}</div>
      </Popover>
    {:else}{@render digits(seconds)}{/if}
    <strong role="status" class={{ 'visually-hidden': isFolded }}>
      {seconds === 0 ? t('Time is up') : ''}
    </strong>
    {#if buttons === 'beside'}{@render controls()}{/if}
  </div>
{/if}

<style>
  span {
    padding-inline: var(--space-3);
    /* Large enough to read from the back of a room, when the window is a projector's. */
    font-size: clamp(1.25rem, 2.2vw, 3rem);
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    line-height: 1.3;
  }

  /* Beside the agenda's step. */
  .island {
    order: -1;
  }

  .folded {
    display: flex;
    border-radius: var(--radius);
  }

  .folded span {
    padding-inline: 6px;
    font-size: clamp(1.125rem, 1.8vw, 1.75rem);
    line-height: 1;
  }

  .island strong:not(:empty) {
    padding-inline-end: var(--space-3);
  }

  .ended {
    background: var(--warning-soft);
  }
</style>
