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

{#if address && !$isOut}
  <figure class="popup">
    <QrCode text={linksOf($access, address).view} label={t('QR code of the view link')} />
    <figcaption>{t('Scan to view')}</figcaption>
  </figure>
{/if}

<style>
  figure {
    position: absolute;
    top: var(--space-4);
    right: var(--space-4);
    width: clamp(120px, 12vw, 280px);
    margin: 0;
    padding: var(--space-2);
    text-align: center;
  }

  figcaption {
    padding-top: var(--space-1);
    font-weight: 500;
  }
</style>
