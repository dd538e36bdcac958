<!-- @component Says in words when the board is not simply live, and what can be done. -->
<script lang="ts">
  import CloudOff from '@lucide/svelte/icons/cloud-off'
  import Eye from '@lucide/svelte/icons/eye'
  import Hourglass from '@lucide/svelte/icons/hourglass'
  import KeyRound from '@lucide/svelte/icons/key-round'
  import RefreshCw from '@lucide/svelte/icons/refresh-cw'
  import Unplug from '@lucide/svelte/icons/unplug'
  import UserX from '@lucide/svelte/icons/user-x'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import { askForAccessCode, showConnection } from './dialogs'
  import OnDemand from '../kit/OnDemand.svelte'
  import Notice from './Notice.svelte'
  import Retry from './Retry.svelte'
  import type { Sharing } from '../../core/sharing/sharing'
  import { openEditableCopy } from './editable-copy'
  import { situationOf, type Situation } from './situation'

  const { sharing }: { sharing: Sharing } = $props()
  const { status, access, isOut } = $derived(sharing)

  let before: Situation | null = null
  const situation = $derived.by(() => (before = situationOf($status, $access.role, $isOut, before)))
  /** A dismissal lasts until the situation changes. */
  let shown = $derived(situation)
  const ondismiss = (): null => (shown = null)
</script>

{#snippet copyButton()}
  <Button onclick={() => openEditableCopy(sharing)}>{t('Make an editable copy')}</Button>
{/snippet}

{#snippet earlierCopy()}
  <OnDemand load={() => import('./EarlierCopy.svelte')} props={{ sharing }} />
{/snippet}

<div role="status">
  {#if shown === 'out'}
    <Notice
      icon={UserX}
      title={t('You no longer have access to this board')}
      detail={t(
        'An owner reset its links. You keep what you had, but changes no longer pass either way. To rejoin, ask for the new link and open it in this browser.',
      )}
      {ondismiss}
      children={$status.hasBoard ? copyButton : undefined}
    />
  {:else if shown === 'outdated'}
    <Notice
      icon={RefreshCw}
      title={t('A newer Meshboard has changed this board')}
      detail={t('Your work is safe. This tab shows no further changes, and makes none.')}
      {ondismiss}
    >
      <Button variant="primary" onclick={() => location.reload()}>{t('Reload to update')}</Button>
    </Notice>
  {:else if shown === 'version'}
    <Notice icon={RefreshCw} title={t('The server runs another version of Meshboard')} {ondismiss}>
      <Button variant="primary" onclick={() => location.reload()}>{t('Reload to connect')}</Button>
    </Notice>
  {:else if shown === 'locked'}
    <Notice icon={KeyRound} title={t('Sharing on this server needs an access code')} {ondismiss}>
      <Button variant="primary" onclick={() => askForAccessCode(sharing)}>{t('Enter the code…')}</Button>
    </Notice>
  {:else if shown === 'offline'}
    <Notice
      icon={CloudOff}
      title={t('Cannot reach the server')}
      detail={$status.hasBoard ? undefined : t('This device does not have the board yet.')}
      {ondismiss}
    >
      <Retry connection={$status.connection} onretry={sharing.retry} />
    </Notice>
  {:else if shown === 'unreachable'}
    <Notice icon={Unplug} title={t('You and someone else on this board cannot reach each other')} {ondismiss}>
      <Button onclick={() => showConnection(sharing)}>{t('See why')}</Button>
    </Notice>
  {:else if shown === 'fetching'}
    <Notice icon={Hourglass} title={t('Getting the board…')} {ondismiss}>
      <progress aria-label={t('Getting the board…')} max="100" value={$status.download}></progress>
      <!-- Hidden, or a screen reader would read out every percent. -->
      <span class="muted" aria-hidden="true">{$status.download} %</span>
    </Notice>
  {:else if shown === 'partial'}
    <Notice
      icon={Hourglass}
      title={t('Part of this board may be missing')}
      detail={t(
        'The server could not hold all of it. The rest will appear as soon as someone who has it opens the board.',
      )}
      {ondismiss}
    />
  {:else if shown === 'nobody'}
    <Notice
      icon={Hourglass}
      title={t('Nobody who has this board is online')}
      detail={t(
        'The server holds no copy of it just now. It will appear here as soon as one of them opens it. If its links were reset, ask for the new one.',
      )}
      {ondismiss}
      children={$access.own.lineage ? earlierCopy : undefined}
    />
  {:else if shown === 'alone'}
    <OnDemand load={() => import('./AloneNotice.svelte')} props={{ sharing, ondismiss }} />
  {:else if shown === 'viewing'}
    <Notice icon={Eye} title={t('View only')} {ondismiss} children={copyButton} />
  {/if}
</div>
