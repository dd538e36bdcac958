<script lang="ts">
  import { t } from '../../core/language/translate'
  import Dialog from '../kit/Dialog.svelte'
  import AccessCodeButton from './AccessCodeButton.svelte'
  import { explainPath, explainState } from './explanations'
  import PeopleList from './PeopleList.svelte'
  import PersonRow from './PersonRow.svelte'
  import Retry from './Retry.svelte'
  import type { Sharing } from '../../core/sharing/sharing'
  import { isAlone } from './situation'
  import StateDot from './StateDot.svelte'
  import { pathName, stateName } from './wording'

  const { sharing, onclose }: { sharing: Sharing; onclose: () => void } = $props()
  const { status, access, isOut } = $derived(sharing)
  const { state, connection, peers, dropped, lastReceipt } = $derived($status)
  const canRetry = $derived(
    !$isOut && connection.name !== 'joined' && !('trouble' in connection && connection.trouble === 'version'),
  )

  const facts = $derived([
    [t('State'), state],
    [t('Board id'), $access.room],
    [t('Channel id'), sharing.channel],
    [
      t('Last receipt'),
      lastReceipt
        ? t('Operation {operation} is entry {sequence} in the relay log', { ...lastReceipt })
        : t('None: this tab has sent no change by relay'),
    ],
    [t('Dropped messages'), dropped],
  ])
</script>

<Dialog title={t('Connection')} {onclose}>
  <div class="summary">
    <p class="row">
      <StateDot state={isAlone($status) ? 'HANDSHAKING' : state} /><strong>
        {stateName($status, $isOut)}
      </strong>
    </p>
    <p>{explainState($status, $isOut)}</p>
    <AccessCodeButton {sharing} />
    {#if canRetry}<div class="row"><Retry {connection} onretry={sharing.retry} /></div>{/if}
  </div>
  {#if peers.length > 0}
    <PeopleList heading={t('How you reach each person')}>
      {#each peers as peer (peer.channel)}
        <PersonRow profile={peer.profile} detail={explainPath(peer)}>
          <span class={['path', peer.path]}>{pathName(peer.path)}</span>
        </PersonRow>
      {/each}
    </PeopleList>
  {/if}
  {#if dropped > 0}
    <p class="muted">
      {t(
        '{dropped, plural, one {# message was damaged or not signed by an editor} other {# messages were damaged or not signed by an editor}}, and changed nothing.',
        { dropped },
      )}
    </p>
  {/if}
  <a href="./doctor" target="_blank">{t('Check this device and the server')}</a>
  <details>
    <summary class="muted">{t('Details for whoever runs the server')}</summary>
    <dl>
      {#each facts as [term, fact] (term)}
        <dt class="muted">{term}</dt>
        <dd>{fact}</dd>
      {/each}
    </dl>
  </details>
</Dialog>

<style>
  .summary {
    display: grid;
    gap: var(--space-1);
  }

  .path {
    padding: 2px var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-small);
    font-weight: 500;
    white-space: nowrap;
  }

  .direct {
    color: var(--success);
  }

  .unreachable {
    background: var(--danger-soft);
    color: var(--danger);
  }

  details {
    padding-top: var(--space-2);
    border-top: 1px solid var(--border);
    font-size: var(--text-small);
  }

  summary {
    padding-block: var(--space-1);
    font-weight: 600;
    cursor: pointer;
  }

  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: var(--space-1) var(--space-4);
    margin-top: var(--space-1);
  }

  dd {
    font-family: var(--font-mono);
    user-select: all;
  }
</style>
