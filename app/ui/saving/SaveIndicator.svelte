<!-- @component Says where the board is stored, and speaks up when that is nowhere. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import CheckCheck from '@lucide/svelte/icons/check-check'
  import Download from '@lucide/svelte/icons/download'
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import { t } from '../../language/translate'
  import { describeCause } from '../../storage/failure'
  import type { StoredBoard } from '../../storage/stored-board'
  import Button from '../kit/Button.svelte'
  import { isCompact } from '../kit/media'
  import Popover from '../kit/Popover.svelte'
  import { toast } from '../kit/toasts'
  import { offerRecovery } from './recovery'

  interface Props {
    stored: StoredBoard
    /** How many other devices have stored the board exactly as it is here. */
    copiesElsewhere: number
    download: () => void
  }

  /** Most writes take a few milliseconds, and a label that changed for each would flicker. */
  const SLOW_WRITE_MILLISECONDS = 300
  /** After a change, other devices take a moment to confirm it. */
  const CONFIRM_MILLISECONDS = 1500

  const { stored, copiesElsewhere, download }: Props = $props()
  const { saveState, isDamaged, record } = $derived(stored)
  const cause = $derived($saveState.name === 'failed' ? $saveState.cause : null)
  const isSaving = $derived($saveState.name === 'saving')
  const isShared = $derived(copiesElsewhere > 0)
  let wasShared = $state(false)
  let isSlow = $state(false)

  const label = $derived.by(() => {
    if (cause) return isShared ? t('Not saved here') : t('Not saved')
    if (isSlow || (wasShared && !isShared)) return t('Saving…')
    return isShared ? t('Saved on {count} devices', { count: copiesElsewhere + 1 }) : t('Saved')
  })
  const icon = $derived.by(() => {
    if (cause) return TriangleAlert
    if (isSlow) return Ellipsis
    return wasShared ? CheckCheck : Check
  })

  $effect(() => {
    if (!isSaving) return void (isSlow = false)
    const timer = setTimeout(() => (isSlow = true), SLOW_WRITE_MILLISECONDS)
    return () => clearTimeout(timer)
  })

  $effect(() => {
    if (isShared) {
      stored.noteShared()
      stored.isDamaged.set(false)
      return void (wasShared = true)
    }
    const timer = setTimeout(() => (wasShared = false), CONFIRM_MILLISECONDS)
    return () => clearTimeout(timer)
  })

  $effect(() => {
    if (!cause) return
    const message = t('Changes are not being saved on this device. {cause}', { cause: describeCause(cause) })
    return toast(message, {
      tone: 'error',
      sticky: true,
      action: { label: t('Download board'), run: download },
    })
  })

  $effect(() => ($isDamaged ? offerRecovery(stored) : undefined))

  function warnIfStoredNowhere(event: BeforeUnloadEvent): void {
    if (stored.hasUnsavedWork && !isShared) event.preventDefault()
  }
</script>

<svelte:window onbeforeunload={warnIfStoredNowhere} />

<Popover label={t('Where this board is saved')} align="start">
  {#snippet trigger(props)}
    <span class={{ failed: cause }}>
      <Button {...props} variant="quiet" {icon} aria-label={label}>{$isCompact ? '' : label}</Button>
    </span>
  {/snippet}
  <div class="stack">
    <strong>{label}</strong>
    {#if cause}<p>{describeCause(cause)}</p>{/if}
    <p class="muted">
      {#if isShared}
        {t('{count, plural, one {# other device has} other {# other devices have}} stored every change.', {
          count: copiesElsewhere,
        })}
      {:else if cause}
        {t('Your changes are in this tab only. Keep it open, or download the board.')}
      {:else if $record.sharedAt}
        {t(
          'Every change is stored in this browser. Others get the latest ones when you are online together.',
        )}
      {:else}
        {t(
          'This board is in this browser only: the server keeps no copy. Share it or download it to have a second.',
        )}
      {/if}
    </p>
    <Button icon={Download} onclick={download}>{t('Download board')}</Button>
  </div>
</Popover>

<style>
  span {
    display: contents;
    color: var(--muted);
    white-space: nowrap;
  }

  div {
    max-width: 280px;
    padding: var(--space-2);
  }

  .failed {
    --rest: var(--danger-soft);
    color: var(--danger);
  }
</style>
