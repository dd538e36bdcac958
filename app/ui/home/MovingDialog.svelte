<script lang="ts">
  import { t } from '../../core/language/translate'
  import Dialog from '../kit/Dialog.svelte'

  const { onclose }: { onclose: () => void } = $props()
</script>

<Dialog title={t('Move or find boards')} {onclose}>
  <p>
    {t(
      'A browser keeps separate storage for each address. These boards belong to {address}. At any other address, or in another browser, the list starts empty, and nothing has been lost.',
      { address: location.host },
    )}
  </p>
  <h3>{t('To move your boards')}</h3>
  <ol>
    <li>{t('At the old address, open Home and choose “Back up everything”.')}</li>
    <li>{t('At the new address, open Home, choose “Restore” and pick that file.')}</li>
  </ol>
  <p class="muted">
    {t(
      'You stay the owner of your boards, and newer changes are never rolled back. The file holds the boards’ keys, so keep it private.',
    )}
  </p>
  <h3>{t('If the server’s address keeps changing')}</h3>
  <p>
    {t(
      'Use the name ending in .local that the server prints when it starts. It stays the same when the IP address changes. To reach boards under an old address, give the server that address again for a moment, and back them up.',
    )}
  </p>
</Dialog>

<style>
  h3 {
    margin-top: var(--space-1);
    font-size: inherit;
  }

  ol {
    padding-left: var(--space-5);
  }
</style>
