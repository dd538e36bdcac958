<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert'
  import CircleCheck from '@lucide/svelte/icons/circle-check'
  import X from '@lucide/svelte/icons/x'
  import { t } from '../../core/language/translate'
  import Button from './Button.svelte'
  import IconButton from './IconButton.svelte'
  import { dismiss, type Toast } from './toasts'

  const LEAST_MILLISECONDS = 2500
  const MILLISECONDS_PER_LETTER = 60
  const MILLISECONDS_TO_ACT = 5000

  const { toast }: { toast: Toast } = $props()
  const { message, tone, action, progress, sticky } = $derived(toast)
  const stays = $derived(sticky || tone === 'error')
  let isHeld = $state(false)

  $effect(() => {
    if (stays || progress || isHeld) return
    const reading = LEAST_MILLISECONDS + message.length * MILLISECONDS_PER_LETTER
    const timer = setTimeout(() => dismiss(toast), reading + (action ? MILLISECONDS_TO_ACT : 0))
    return () => clearTimeout(timer)
  })

  function act(): void {
    action?.run()
    dismiss(toast)
  }
</script>

<div
  class="popup row {tone}"
  role={tone === 'error' ? 'alert' : 'status'}
  onpointerenter={() => (isHeld = true)}
  onpointerleave={() => (isHeld = false)}
  onfocusin={() => (isHeld = true)}
  onfocusout={() => (isHeld = false)}
>
  {#if tone === 'error'}<CircleAlert />{:else if tone === 'success'}<CircleCheck />{/if}
  <p>
    {message}
    {#if progress}
      {#if $progress === null}
        <progress aria-label={message}></progress>
      {:else}
        <progress aria-label={message} value={$progress}></progress>
      {/if}
    {/if}
  </p>
  {#if action}<Button onclick={act}>{action.label}</Button>{/if}
  {#if stays}<IconButton label={t('Dismiss')} icon={X} onclick={() => dismiss(toast)} />{/if}
</div>

<style>
  div {
    max-width: 520px;
    padding: 6px 6px 6px var(--space-3);
    pointer-events: auto;
  }

  .error > :global(svg) {
    color: var(--danger);
  }

  .success > :global(svg) {
    color: var(--success);
  }

  p {
    padding: 6px 6px 6px 0;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  progress {
    display: block;
    width: 100%;
    min-width: 180px;
    accent-color: var(--accent);
  }
</style>
