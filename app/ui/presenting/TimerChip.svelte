<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause'
  import Play from '@lucide/svelte/icons/play'
  import X from '@lucide/svelte/icons/x'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import type { Timer } from '../../workshop/presenting/timer'
  import { chromeMode } from '../chrome/panels'
  import IconButton from '../kit/IconButton.svelte'
  import { isCompact } from '../kit/media'

  type Props = { editor: Pick<Editor, 'editable'>; timer: Timer; chime: () => unknown }
  const { editor, timer, chime }: Props = $props()
  const { editable } = $derived(editor)
  const { setting } = $derived(timer)
  /** On a guest's phone they would only be pressed by mistake. */
  const hasButtons = $derived(
    !!$setting && $editable && $chromeMode !== 'kiosk' && (!$isCompact || timer.isSetHere),
  )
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

  const digits = (all: number): string => `${Math.floor(all / 60)}:${String(all % 60).padStart(2, '0')}`
</script>

{#if seconds !== null}
  <div class={['island', { ended: seconds === 0 }]}>
    <span role="timer" aria-label={t('Timer')} class={{ muted: !$setting?.isRunning }}>
      {digits(seconds)}
    </span>
    <strong role="status">{seconds === 0 ? t('Time is up') : ''}</strong>
    {#if hasButtons}
      {#if seconds > 0}
        <IconButton
          label={$setting?.isRunning ? t('Pause the timer') : t('Resume the timer')}
          icon={$setting?.isRunning ? Pause : Play}
          onclick={() => timer.setRunning(!$setting?.isRunning)}
        />
      {/if}
      <IconButton label={t('Add a minute')} data-repeats onclick={() => timer.add(60_000)}>+1</IconButton>
      <IconButton label={t('Stop the timer')} icon={X} onclick={() => timer.stop()} />
    {/if}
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

  strong:not(:empty) {
    padding-inline-end: var(--space-3);
  }

  .ended {
    background: var(--warning-soft);
  }
</style>
