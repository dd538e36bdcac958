<!-- @component For the projector: a QR code for phones, a code for laptops, and who is knocking. -->
<script lang="ts">
  import { Dialog } from 'bits-ui'
  import { untrack } from 'svelte'
  import type { ShareAddress } from '../../../signaling/protocol/server-info'
  import { linksOf } from '../../core/access/address'
  import { t } from '../../core/language/translate'
  import { ownWorkshop } from '../facilitation/own-workshop'
  import Button from '../kit/Button.svelte'
  import Checkbox from '../kit/Checkbox.svelte'
  import FullScreenButton from '../kit/FullScreenButton.svelte'
  import Modal from '../kit/Modal.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import QrCode from '../sharing/QrCode.svelte'
  import { fetchShareChoices, isLocalOnly, pickedAddress } from '../sharing/share-address'
  import type { Sharing } from '../../core/sharing/sharing'
  import { hostJoinCode, qrGives } from './hosting'
  import JoinCode from './JoinCode.svelte'
  import KnockList from './KnockList.svelte'

  const { sharing, onclose }: { sharing: Sharing; onclose: () => void } = $props()
  const codeHost = untrack(() => hostJoinCode(sharing))
  const { access, isOut, companions } = $derived(sharing)
  const isRunning = $derived($ownWorkshop?.isRunning)

  let address = $state<string>()
  let choices = $state.raw<ShareAddress[]>([])
  void fetchShareChoices().then((found) => ({ address, choices } = found))
  const links = $derived(linksOf($access, address ?? location.href))
  const link = $derived(links[$qrGives] ?? links.view)

  $effect(() => {
    if ($isOut) onclose()
  })
</script>

<Modal {onclose}>
  {#snippet sheet(props)}
    <div {...props} class="screen">
      <div class="row top">
        <Dialog.Title class="invitation-title">{t('Join this board')}</Dialog.Title>
        <p class="muted" role="status">
          {t('{count, plural, =0 {} one {# person has joined} other {# people have joined}}', {
            count: $companions.length,
          })}
        </p>
        <FullScreenButton />
        <Button onclick={onclose}>{t('Back to the board')}</Button>
      </div>
      {#if address}
        <div class="stack scan">
          <div class="qr"><QrCode text={link} label={t('QR code of the link')} /></div>
          <div class="row caption">
            <p>{t('Scan to join.')}</p>
            {#if links.edit}
              <Segmented
                label={t('What the link allows')}
                options={[
                  { value: 'edit', label: t('Can edit') },
                  { value: 'view', label: t('Can view') },
                ] as const}
                bind:value={$qrGives}
              />
            {/if}
          </div>
          {#if choices.length > 1}
            <label class="row network">
              {t('Address')}
              <select
                class="input"
                bind:value={address}
                onchange={({ currentTarget }) => pickedAddress.set(currentTarget.value)}
              >
                {#each choices as { url, adapter } (`${url} ${adapter}`)}
                  <option value={url}>{new URL(url).hostname}{adapter ? ` (${adapter})` : ''}</option>
                {/each}
              </select>
            </label>
          {/if}
        </div>
        <div class="stack type">
          {#if isLocalOnly(address)}
            <p class="caution">
              {t(
                'This link works on this computer only, because no network address is known for the server.',
              )}
            </p>
          {/if}
          <JoinCode {codeHost} {address} />
          {#if $ownWorkshop}
            <Checkbox
              label={t('Run a workshop: guests change only their own work')}
              bind:checked={() => !!$isRunning, (runs) => (runs ? $ownWorkshop.start() : $ownWorkshop.end())}
            />
          {/if}
          <KnockList {codeHost} canEdit={!!links.edit} />
        </div>
      {/if}
    </div>
  {/snippet}
</Modal>

<style>
  .screen {
    position: fixed;
    z-index: var(--layer-popup);
    inset: 0;
    display: grid;
    grid-template: auto minmax(0, 1fr) / min(44vw, var(--qr, 74vh)) minmax(0, 1fr);
    gap: 2.5vmin 5vmin;
    padding: 3vmin 5vmin;
    overflow: auto;
    outline: none;
    background: var(--surface);
  }

  .top {
    grid-column: 1 / -1;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-3);
  }

  .top :global(.invitation-title) {
    flex: 1 0 auto;
    font-size: clamp(1.25rem, 4.5vmin, 4rem);
    font-weight: 600;
  }

  .caption {
    flex-wrap: wrap;
    justify-content: space-between;
    white-space: nowrap;
  }

  .caption p {
    font-size: clamp(1rem, 2.8vmin, 2.5rem);
  }

  .screen:has(.network) {
    --qr: 68vh;
  }

  .network {
    white-space: nowrap;
  }

  .network select {
    flex: 1;
    min-width: 0;
  }

  .type {
    --symbol: clamp(1.75rem, 4vmin, 3.5rem);
    min-height: 0;
  }

  .type:has(:global([data-crowded])) {
    --code: 9vh;
  }

  .caution {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--warning-soft);
  }

  @media (orientation: portrait) {
    .screen {
      grid-template: none / minmax(0, 1fr);
      grid-auto-rows: max-content;
      gap: var(--space-4);
    }

    .scan {
      justify-self: center;
      width: min(100%, 42vh);
    }
  }

  @media (max-height: 560px) {
    .screen {
      grid-template-rows: max-content max-content;
    }
  }
</style>
