<script lang="ts">
  import Monitor from '@lucide/svelte/icons/monitor'
  import Projector from '@lucide/svelte/icons/projector'
  import { onMount } from 'svelte'
  import { linksOf, type Links } from '../../core/access/address'
  import { t } from '../../core/language/translate'
  import { isLockedOut } from '../../core/sync/server/connection'
  import { showInvitation } from '../join-code/show-invitation'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { openDialog } from '../kit/dialogs'
  import Segmented from '../kit/Segmented.svelte'
  import { showResetLinks } from './dialogs'
  import AccessCodeButton from './AccessCodeButton.svelte'
  import HoldLine from './HoldLine.svelte'
  import LinkField from './LinkField.svelte'
  import QrCode from './QrCode.svelte'
  import { fetchShareAddress } from './share-address'
  import type { Sharing } from '../../core/sharing/sharing'

  const { sharing, onclose }: { sharing: Sharing; onclose: () => void } = $props()
  const { access, isOut, status } = $derived(sharing)

  // The dialog shows the link as a code, so opening it shares the board. Its line says what comes of that.
  onMount(() => void sharing.share().catch(() => {}))

  const kinds: { value: keyof Links; label: string; meaning: string }[] = [
    {
      value: 'edit',
      label: t('Can edit'),
      meaning: t('Anyone with this link can see and change the board.'),
    },
    {
      value: 'view',
      label: t('Can view'),
      meaning: t('Anyone with this link can see the board, but not change it.'),
    },
    {
      value: 'owner',
      label: t('Owner'),
      meaning: t('For your own other devices. Anyone with this link can remove people, including you.'),
    },
  ]

  /** No link is shown until the server has had its say, so that a worse one is never copied. */
  let address = $state<string>()
  void fetchShareAddress().then((best) => (address = best))

  const links = $derived(linksOf($access, address ?? location.href))
  const offered = $derived(kinds.filter(({ value }) => links[value]))
  let chosen = $state<keyof Links>()
  const kind = $derived(offered.find(({ value }) => value === chosen) ?? offered[0])
  const link = $derived((address && kind && links[kind.value]) ?? '')
  let isEnlarged = $state(false)

  function invite(): void {
    showInvitation(sharing)
    onclose()
  }

  function showOnScreen(): void {
    void openDialog(() => import('../screens/ShowOnScreenDialog.svelte'), { sharing })
    onclose()
  }

  /** It holds through each new try. */
  let isLocked = $state(false)
  $effect(() => {
    if ($status.connection.name !== 'opening' && $status.connection.name !== 'proving')
      isLocked = isLockedOut($status.connection)
  })

  $effect(() => {
    if ($isOut) onclose()
  })
</script>

<Dialog title={t('Share this board')} {onclose}>
  {#if offered.length > 1}
    <Segmented
      label={t('What the link allows')}
      options={offered}
      value={kind?.value}
      onchange={(value) => (chosen = value)}
    />
  {/if}
  <p class={{ caution: kind?.value === 'owner' }}>{kind?.meaning}</p>
  <LinkField {link} />
  {#if isLocked}<p class="caution">
      {t('Nobody can open this link until you enter the server’s access code.')}
    </p>{/if}
  <AccessCodeButton {sharing} />
  {#if !isLocked}<HoldLine {sharing} />{/if}
  <div class={['scan', { enlarged: isEnlarged }]}>
    <button
      type="button"
      class="code"
      aria-label={t('Enlarge the QR code')}
      aria-pressed={isEnlarged}
      onclick={() => (isEnlarged = !isEnlarged)}
    >
      {#if link}<QrCode text={link} label={t('QR code of the link')} />{/if}
    </button>
    <div class="stack">
      <p><strong>{t('Scan to join.')}</strong> {t('No account or app is needed.')}</p>
      <div><Button icon={Projector} onclick={invite}>{t('Invite the room…')}</Button></div>
      <div><Button icon={Monitor} onclick={showOnScreen}>{t('Show on a screen…')}</Button></div>
    </div>
  </div>
  {#if $access.owner}
    <div class="row foot">
      <p class="muted">{t('Did a link reach the wrong person?')}</p>
      <Button onclick={() => showResetLinks(sharing)}>{t('Reset links…')}</Button>
    </div>
  {/if}
</Dialog>

<style>
  .caution {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--warning-soft);
  }

  .scan {
    display: grid;
    grid-template-columns: min(164px, 42%) 1fr;
    align-items: center;
    gap: var(--space-4);
    margin-block: var(--space-1);
  }

  .enlarged {
    grid-template-columns: 1fr;
  }

  .code {
    justify-self: center;
    width: min(100%, 55dvh);
    aspect-ratio: 1;
    border-radius: var(--radius);
    background: var(--sunken);
    cursor: zoom-in;
  }

  .enlarged .code {
    cursor: zoom-out;
  }

  .foot {
    justify-content: space-between;
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }
</style>
