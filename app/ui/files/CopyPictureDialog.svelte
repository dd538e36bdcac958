<!-- @component Where a page may not write to the clipboard, the browser's own menu still can. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { saveFile } from './local-disk'
  import PicturePreview from './PicturePreview.svelte'

  const { picture, onclose }: { picture: File; onclose: () => void } = $props()
</script>

<Dialog
  title={t('Copy as a picture')}
  description={t(
    'The browser does not let this page copy a picture. Right-click it, or touch and hold it, and choose Copy.',
  )}
  {onclose}
>
  <PicturePreview {picture} />
  {#snippet actions()}
    <Button onclick={() => saveFile(picture, picture.name)}>{t('Download')}</Button>
    <Button variant="primary" onclick={onclose}>{t('Done')}</Button>
  {/snippet}
</Dialog>
