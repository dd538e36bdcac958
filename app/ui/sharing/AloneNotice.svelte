<!-- @component Says that nobody and nothing is there to tell whether others have changed the board. -->
<script lang="ts">
  import History from '@lucide/svelte/icons/history'
  import type { Sharing } from '../../core/sharing/sharing'
  import { describeSolitude } from './hold-wording'
  import Notice from './Notice.svelte'

  const { sharing, ondismiss }: { sharing: Sharing; ondismiss: () => void } = $props()
  const { inStepAt } = $derived(sharing)
</script>

<Notice icon={History} title={describeSolitude($inStepAt)} {ondismiss} />
