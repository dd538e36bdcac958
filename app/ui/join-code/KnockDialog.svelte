<!-- @component Lets latecomers in without putting the link back on the projector. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import type { Doorkeeper } from '../../core/sync/join-code/doorkeeper'
  import Dialog from '../kit/Dialog.svelte'
  import KnockList from './KnockList.svelte'

  const { keeper, canEdit, onclose }: { keeper: Doorkeeper; canEdit: boolean; onclose: () => void } = $props()
  const { knockers } = $derived(keeper)

  $effect(() => {
    if ($knockers.length === 0) onclose()
  })
</script>

<Dialog title={t('Let people in')} size="large" {onclose}><KnockList {keeper} {canEdit} /></Dialog>
