<script lang="ts">
  import DoorOpen from '@lucide/svelte/icons/door-open'
  import { t } from '../../core/language/translate'
  import type { JoinCodeHost } from '../../core/sync/join-code/host'
  import Button from '../kit/Button.svelte'
  import { openDialog, openDialogs } from '../kit/dialogs'
  import Notice from '../sharing/Notice.svelte'
  import type { Sharing } from '../../core/sharing/sharing'

  const { codeHost, sharing }: { codeHost: JoinCodeHost; sharing: Sharing } = $props()
  const { knockers } = $derived(codeHost)
  /** A dismissal lasts until someone comes or goes. */
  let count = $derived($knockers.length)

  function seeWho(): void {
    void openDialog(() => import('./KnockDialog.svelte'), {
      codeHost,
      canEdit: !!sharing.access.get().editor,
    })
  }
</script>

{#if count > 0 && $openDialogs.length === 0}
  <div role="status">
    <Notice
      icon={DoorOpen}
      title={t(
        '{count, plural, =0 {Nobody is knocking} one {# person is knocking} other {# people are knocking}}',
        { count },
      )}
      ondismiss={() => (count = 0)}
    >
      <Button variant="primary" onclick={seeWho}>{t('See who')}</Button>
    </Notice>
  </div>
{/if}
