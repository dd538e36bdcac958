<script lang="ts">
  import Signpost from '@lucide/svelte/icons/signpost'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import { openDialog } from '../kit/dialogs'
  import Notice from './Notice.svelte'

  const { address, onopen, ondismiss }: { address: string; onopen: () => void; ondismiss: () => void } =
    $props()
</script>

<div role="status">
  <Notice
    icon={Signpost}
    title={t('The server’s other address may work')}
    detail={t(
      'Each address has its own storage. Work that only this device has stays here, until you move it with a backup.',
    )}
    {ondismiss}
  >
    <div class="row">
      <Button variant="primary" onclick={onopen}>
        {t('Try {address}', { address: new URL(address).hostname })}
      </Button>
      <Button onclick={() => openDialog(() => import('../home/MovingDialog.svelte'), {})}>
        {t('Move or find boards')}
      </Button>
    </div>
  </Notice>
</div>

<style>
  .row {
    flex-wrap: wrap;
    min-width: 0;
  }
</style>
