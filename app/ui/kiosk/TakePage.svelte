<!-- @component What a walk-up board's QR code opens on a visitor's phone. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download'
  import Pencil from '@lucide/svelte/icons/pencil'
  import { t } from '../../core/language/translate'
  import { saveFile } from '../files/local-disk'
  import Page from '../join-code/Page.svelte'
  import Button from '../kit/Button.svelte'
  import { receiveDrawing } from './receive-drawing'

  const receiving = receiveDrawing()
</script>

<svelte:window onhashchange={() => location.reload()} />

<Page title={t('Your drawing')} width={560}>
  {#await receiving}
    <p role="status">{t('Getting the board…')}</p>
  {:then { fragment, picture }}
    <img src={URL.createObjectURL(picture)} alt={t('Your drawing')} />
    <p class="muted">{t('It is now a board of your own, kept in this browser.')}</p>
    <div class="stack">
      <Button variant="primary" icon={Download} onclick={() => saveFile(picture, `${t('My drawing')}.png`)}>
        {t('Save as a picture')}
      </Button>
      <Button icon={Pencil} onclick={() => location.assign(`./#${fragment}`)}>{t('Keep drawing')}</Button>
    </div>
  {:catch error}
    <p role="alert">{error.message}</p>
    <div class="stack"><Button onclick={() => location.reload()}>{t('Try again')}</Button></div>
  {/await}
</Page>

<style>
  img {
    width: 100%;
    max-height: 42dvh;
    border-radius: var(--radius-large);
    background: #fff;
    box-shadow: var(--shadow);
    object-fit: contain;
  }

  .stack {
    --control: 48px;
    font-size: var(--text-large);
  }
</style>
