<!-- @component A QR code of the view link, whatever link the kiosk itself has. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import { linksOf } from '../../core/access/address'
  import { t } from '../../core/language/translate'
  import QrCode from '../sharing/QrCode.svelte'
  import { serverAnswers } from '../sharing/server-answers'
  import { fetchShareAddress } from '../sharing/share-address'
  import type { Sharing } from '../../core/sharing/sharing'

  const { sharing }: { sharing: Sharing } = $props()
  const { access, isOut } = $derived(sharing)
  const answers = $derived(serverAnswers(sharing))
  let address = $state<string>()

  // Showing the code shares the board. A kiosk has nobody to tell if the server cannot hold it.
  onMount(() => void sharing.share().catch(() => {}))
  $effect(() => void ($answers && fetchShareAddress().then((found) => (address = found))))
</script>

<figure>
  {#if address && !$isOut}
    <div><QrCode text={linksOf($access, address).view} label={t('QR code of the view link')} /></div>
    <figcaption>{t('Scan to view')}</figcaption>
  {/if}
</figure>

<style>
  /* The board's canvas ends where the code's strip begins, so the code covers nothing at any zoom. */
  :global(:root[data-view-code]) {
    --strip: clamp(152px, 14vmax, 560px);
  }

  :global(:root[data-view-code] :is(#canvas, .chrome)) {
    margin-right: var(--strip);
  }

  figure {
    position: absolute;
    inset: 0 0 0 auto;
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: var(--space-3);
    width: var(--strip);
    margin: 0;
    border-left: 1px solid var(--border);
    background: var(--surface);
    font-size: clamp(0.9rem, 1.2vmax, 3rem);
    font-weight: 500;
    text-align: center;
  }

  div {
    flex: none;
    width: calc(var(--strip) * 0.82);
  }

  figcaption {
    padding-inline: var(--space-2);
  }

  @media (orientation: portrait) {
    :global(:root[data-view-code] :is(#canvas, .chrome)) {
      margin: 0 0 var(--strip);
    }

    figure {
      inset: auto 0 0;
      flex-direction: row;
      width: auto;
      height: var(--strip);
      border-top: 1px solid var(--border);
      border-left: none;
    }
  }
</style>
