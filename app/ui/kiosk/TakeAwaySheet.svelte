<!-- @component The QR code that gives a visitor a copy of their drawing. -->
<script lang="ts">
  import { Dialog } from 'bits-ui'
  import { onMount } from 'svelte'
  import { browserPorts } from '../../browser/network/ports'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import { offerDrawing } from '../../core/walk-up/take-away'
  import type { Visit } from '../../kiosk/visit'
  import Button from '../kit/Button.svelte'
  import Modal from '../kit/Modal.svelte'
  import QrCode from '../sharing/QrCode.svelte'
  import { fetchShareAddress } from '../sharing/share-address'

  interface Props {
    editor: Editor
    visit: Visit
    onclose: () => void
    ondone: () => void
  }

  const { editor, visit, onclose, ondone }: Props = $props()
  let code = $state<{ link: string; isHeld: boolean }>()
  let failure = $state<string>()

  onMount(() => {
    const { board } = editor
    editor.text.finish()
    const ids = new Set(visit.drawing.get())
    const offer = offerDrawing(
      board.all().filter(({ id }) => ids.has(id)),
      { network: browserPorts, measure: board.measure, onError: console.warn },
    )
    Promise.all([offer, fetchShareAddress()]).then(
      ([{ fragment, isHeld }, address]) =>
        (code = { link: new URL(`take#${fragment}`, address).href, isHeld }),
      (error: Error) => (failure = error.message),
    )
    return () => void offer.then(({ close }) => close()).catch(() => {})
  })
</script>

<Modal {onclose}>
  {#snippet sheet(props)}
    <div {...props} class="popup stack sheet">
      <Dialog.Title class="title">{t('Take it with you')}</Dialog.Title>
      <div class="code" data-link={code?.link}>
        {#if code}<QrCode text={code.link} label={t('QR code of your drawing')} />
        {:else}<p role="status">{failure ?? t('Making your code…')}</p>{/if}
      </div>
      <p class="muted" style:visibility={code ? undefined : 'hidden'}>
        {code?.isHeld === false
          ? t('Scan this with your phone’s camera, and wait here until your drawing has arrived.')
          : t('Scan this with your phone’s camera to get your own copy. The code works for an hour.')}
      </p>
      <div class="row">
        <Button onclick={onclose}>{t('Keep drawing')}</Button>
        {#if code}<Button variant="primary" onclick={ondone}>{t('Finish and clear')}</Button>{/if}
      </div>
    </div>
  {/snippet}
</Modal>

<style>
  .sheet {
    --control: max(48px, 2.8em);
    --space-3: 1em;
    position: fixed;
    inset: 0;
    align-items: center;
    gap: 0.9em;
    width: min(28em, 100vw - 2 * var(--space-2));
    height: fit-content;
    max-height: 100dvh;
    margin: auto;
    padding: 1.4em;
    overflow: auto;
    border-radius: 1.2em;
    font-size: clamp(1rem, 2.3vmin, 1.75rem);
    text-align: center;
    word-break: auto-phrase;
  }

  .sheet :global(.title) {
    font-size: 1.5em;
    font-weight: 700;
  }

  .code {
    display: grid;
    flex: none;
    place-items: center;
    width: min(16em, 42dvh);
    aspect-ratio: 1;
  }

  .row {
    flex-wrap: wrap;
    justify-content: center;
  }
</style>
