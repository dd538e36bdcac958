<!-- @component Says why an app on the home screen starts without the browser's boards. -->
<script lang="ts">
  import Smartphone from '@lucide/svelte/icons/smartphone'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import Notice from '../sharing/Notice.svelte'

  const { openBoards, ondismiss }: { openBoards: () => void; ondismiss: () => void } = $props()
</script>

<div role="status">
  <Notice
    icon={Smartphone}
    title={t('This app keeps its boards apart from the browser’s')}
    detail={t(
      'Your boards are still in the browser. To have them here, as their owner too, open Home there and choose “Back up everything”, then “Restore” here.',
    )}
    {ondismiss}
  >
    <Button onclick={openBoards}>{t('Home')}</Button>
  </Notice>
</div>
