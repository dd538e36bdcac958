<!-- @component Who is here, how the connection stands, and the way to invite others. -->
<script lang="ts">
  import UserPlus from '@lucide/svelte/icons/user-plus'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { isCompact } from '../kit/media'
  import { tooltip } from '../kit/tooltip'
  import Avatar from './Avatar.svelte'
  import { showConnection, showPeople, showShare } from './dialogs'
  import { peopleAmong } from './people'
  import { profile } from './profile'
  import type { Sharing } from '../../core/sharing/sharing'
  import { isAlone } from './situation'
  import StateDot from './StateDot.svelte'
  import { nameOf, pathName, stateName } from './wording'

  const { sharing }: { sharing: Sharing } = $props()
  const { status, isOut } = $derived(sharing)
  const { peers } = $derived($status)
  const people = $derived(peopleAmong(peers, sharing.subject))
  const shown = $derived(people.slice(0, $isCompact ? 0 : 3))
  const isWaiting = $derived(
    $status.state === 'SYNCED' && (!$status.hasBoard || $status.isPartial || isAlone($status)),
  )
  const stateLabel = $derived(stateName($status, $isOut))
</script>

<div class="island">
  <IconButton
    label={t('People: {count} here', { count: people.length + 1 })}
    onclick={() => showPeople(sharing)}
  >
    <span class="faces">
      <Avatar profile={$profile} />
      {#each shown as person (person.subject)}
        <span class={person.path} {@attach tooltip(`${nameOf(person)} · ${pathName(person.path)}`)}>
          <Avatar profile={person.profile} />
        </span>
      {/each}
      {#if people.length > shown.length}<span class="more">+{people.length - shown.length}</span>{/if}
    </span>
  </IconButton>
  <IconButton
    label={t('Connection: {state}', { state: stateLabel })}
    data-testid="connection"
    data-state-name={$status.state}
    onclick={() => showConnection(sharing)}
  >
    <span class="state row">
      <StateDot state={isWaiting ? 'HANDSHAKING' : $status.state} />{$isCompact ? '' : stateLabel}
    </span>
  </IconButton>
  {#if !$isOut}
    <Button
      variant="primary"
      aria-label={t('Share')}
      icon={$isCompact ? UserPlus : undefined}
      onclick={() => showShare(sharing)}
    >
      {#if !$isCompact}{t('Share')}{/if}
    </Button>
  {/if}
</div>

<style>
  .faces {
    --avatar: 28px;
    display: flex;
    align-items: center;
    gap: 2px;
    padding-inline: var(--space-1);
  }

  .relay > :global(span) {
    border-style: dashed;
  }

  .connecting,
  .unreachable {
    filter: grayscale(1);
  }

  .more {
    padding-left: 2px;
    color: var(--muted);
    font-size: var(--text-small);
    font-weight: 600;
  }

  .state {
    gap: 6px;
    padding-inline: var(--space-2);
    color: var(--muted);
    white-space: nowrap;
  }
</style>
