<!-- @component Says whether a link opens while everyone is away, with the owner's switch for that. -->
<script lang="ts">
  import CloudCheck from '@lucide/svelte/icons/cloud-check'
  import CloudOff from '@lucide/svelte/icons/cloud-off'
  import CloudUpload from '@lucide/svelte/icons/cloud-upload'
  import { t } from '../../core/language/translate'
  import type { Sharing } from '../../core/sharing/sharing'
  import Checkbox from '../kit/Checkbox.svelte'
  import { describeHold } from './hold-wording'

  /** A team has no switch, which would seem to cover its boards too. */
  const { sharing, hasSwitch = true }: { sharing: Sharing; hasSwitch?: boolean } = $props()
  const { status, access, isOut } = $derived(sharing)
  const { hold } = $derived($status)
  const isBusy = $derived(hold.name === 'sending' || hold.name === 'private')
  const Picture = $derived(hold.name === 'held' ? CloudCheck : isBusy ? CloudUpload : CloudOff)
</script>

<div class="hold">
  <p class={['row', hold.name]} role="status"><Picture />{describeHold($status, $isOut)}</p>
  {#if hasSwitch && $access.owner && hold.name !== 'unavailable'}
    <Checkbox
      label={t('Keep an encrypted copy on the server')}
      checked={hold.name !== 'off'}
      onchange={(event) => sharing.allowHolding(event.currentTarget.checked)}
    />
  {/if}
</div>

<style>
  .hold {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
  }

  p {
    flex-wrap: nowrap;
    min-height: calc(var(--control) - var(--space-2));
    font-weight: 500;
  }

  p :global(svg) {
    flex: none;
    color: var(--muted);
  }

  .held :global(svg) {
    color: var(--success);
  }
</style>
