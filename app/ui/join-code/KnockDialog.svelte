<!-- @component Lets latecomers in without putting the link back on the projector. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import type { JoinCodeHost } from '../../core/sync/join-code/host'
  import Dialog from '../kit/Dialog.svelte'
  import KnockList from './KnockList.svelte'

  const { codeHost, canEdit, onclose }: { codeHost: JoinCodeHost; canEdit: boolean; onclose: () => void } =
    $props()
  const { knockers } = $derived(codeHost)

  $effect(() => {
    if ($knockers.length === 0) onclose()
  })
</script>

<Dialog title={t('Let people in')} size="large" {onclose}><KnockList {codeHost} {canEdit} /></Dialog>
