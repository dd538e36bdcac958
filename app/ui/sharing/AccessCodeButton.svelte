<!-- @component The way to the access code, from the moment that the server asks for it until it lets this tab in. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import type { Sharing } from '../../core/sharing/sharing'
  import { isLockedOut } from '../../core/sync/server/connection'
  import Button from '../kit/Button.svelte'
  import { askForAccessCode } from './dialogs'

  const { sharing }: { sharing: Sharing } = $props()
  const { status } = $derived(sharing)

  let wasLocked = false
  const isLocked = $derived.by(() => {
    const { connection } = $status
    const isTrying = connection.name === 'opening' || connection.name === 'proving'
    return (wasLocked = isTrying ? wasLocked : isLockedOut(connection))
  })
</script>

{#if isLocked}
  <div class="row">
    <Button variant="primary" onclick={() => askForAccessCode(sharing)}>{t('Enter the code…')}</Button>
  </div>
{/if}
