<!-- @component Says where the board is stored, and speaks up when that is nowhere. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import CheckCheck from '@lucide/svelte/icons/check-check'
  import Download from '@lucide/svelte/icons/download'
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import ImageOff from '@lucide/svelte/icons/image-off'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import { t } from '../../core/language/translate'
  import { describeCause } from '../../core/storage/failure'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import type { Hold } from '../../core/sync/status'
  import Button from '../kit/Button.svelte'
  import { isCompact } from '../kit/media'
  import Popover from '../kit/Popover.svelte'
  import { toast } from '../kit/toasts'
  import { offerRecovery } from './recovery'

  interface Props {
    stored: StoredBoard
    /** How many other devices have stored the board exactly as it is here. */
    copiesElsewhere: number
    hold: Hold
    download: () => void
  }

  /** Most writes take a few milliseconds. “Saving…” stays this long, so as not to flicker. */
  const LINGER_MILLISECONDS = 400
  /** After a change, other devices take a moment to confirm it. */
  const CONFIRM_MILLISECONDS = 1500
  const JUST_SHARED_MILLISECONDS = 3600_000

  const { stored, copiesElsewhere, hold, download }: Props = $props()
  const { saveState, isDamaged, record } = $derived(stored)
  const missing = $derived(stored.blobs.tally.missing)
  const cause = $derived($saveState.name === 'failed' ? $saveState.cause : null)
  const isSaving = $derived($saveState.name === 'saving')
  const isShared = $derived(copiesElsewhere > 0)
  let isSettling = $state(false)
  let settledCopies = $state(0)

  const savedOn = (copies: number): string =>
    copies > 0 ? t('Saved on {count} devices', { count: copies + 1 }) : t('Saved')

  const { label, icon } = $derived.by(() => {
    if (cause) return { label: isShared ? t('Not saved here') : t('Not saved'), icon: TriangleAlert }
    if ($missing.size > 0) {
      const count = $missing.size
      return {
        label: t('{count, plural, one {# picture} other {# pictures}} missing', { count }),
        icon: ImageOff,
      }
    }
    if (isSaving || isSettling) return { label: t('Saving…'), icon: Ellipsis }
    return { label: savedOn(copiesElsewhere), icon: isShared ? CheckCheck : Check }
  })

  $effect(() => {
    if (isSaving) return void (isSettling = true)
    if (!isSettling) return void (settledCopies = copiesElsewhere)
    const wait = copiesElsewhere < settledCopies ? CONFIRM_MILLISECONDS : LINGER_MILLISECONDS
    const timer = setTimeout(() => (isSettling = false), wait)
    return () => clearTimeout(timer)
  })

  $effect(() => {
    if (isShared) stored.isDamaged.set(false)
  })

  $effect(() => {
    if (!cause) return
    const message = t('Changes are not being saved on this device. {cause}', { cause: describeCause(cause) })
    const action =
      cause === 'deleted'
        ? { label: t('Put back'), run: () => stored.putBack() }
        : { label: t('Download board'), run: download }
    return toast(message, { tone: 'error', sticky: true, action })
  })

  $effect(() => ($isDamaged ? offerRecovery(stored) : undefined))

  /** Leaving now would lose work, or leave a link that was just handed out, or its pictures, unable to open. */
  function warnIfNeeded(event: BeforeUnloadEvent): void {
    const isJustShared = $record.isUntaken && Date.now() - ($record.sharedAt ?? 0) < JUST_SHARED_MILLISECONDS
    const isOwed =
      hold.name === 'sending' ? isJustShared || hold.pictures > 0 : isJustShared && hold.name === 'unknown'
    if (!isShared && (stored.hasUnsavedWork || isOwed)) event.preventDefault()
  }
</script>

<svelte:window onbeforeunload={warnIfNeeded} />

<Popover label={t('Where this board is saved')} align="start">
  {#snippet trigger(props)}
    <span class={['indicator', { failed: cause }]}>
      <Button {...props} variant="quiet" {icon} aria-label={label}>
        {#if !$isCompact}<span class="label" data-saved={savedOn(settledCopies)} data-saving={t('Saving…')}>
            {label}
          </span>{/if}
      </Button>
    </span>
  {/snippet}
  <div class="stack">
    <strong>{label}</strong>
    {#if cause}<p>{describeCause(cause)}</p>{/if}
    {#if $missing.size > 0}
      <p>{t('Pictures that are not on this device yet come when someone who has them is online.')}</p>
    {/if}
    <p class="muted">
      {#if isShared}
        {t('{count, plural, one {# other device has} other {# other devices have}} stored every change.', {
          count: copiesElsewhere,
        })}
      {:else if cause}
        {t('Your changes are in this tab only. Keep it open, or download the board.')}
      {:else if isSaving}
        {t('The latest changes are being written.')}
      {:else if hold.name === 'held'}
        {t('Every change is stored in this browser, and the server holds an encrypted copy for the others.')}
      {:else if hold.name === 'sending'}
        {t('Sending the latest changes…')}
      {:else if hold.name !== 'private'}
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
  /* It is as wide as both of its usual labels, so that the controls beside it keep still. */
  .label {
    display: grid;
    text-align: start;
  }

  .label::before,
  .label::after {
    height: 0;
    visibility: hidden;
    content: attr(data-saved);
  }

  .label::after {
    content: attr(data-saving);
  }

  .indicator {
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
