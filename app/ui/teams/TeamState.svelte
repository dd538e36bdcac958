<!-- @component Says what is not yet as it should be in a team, and nothing when all is well. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import { dueForRenewal } from '../../core/teams/renewal'
  import type { Team } from '../../core/teams/team'
  import { boards } from '../home/boards'
  import AccessCodeButton from '../sharing/AccessCodeButton.svelte'

  const { team }: { team: Team } = $props()
  const { sharing } = $derived(team.opened)
  const { status, isOut } = $derived(sharing)
  const { revision } = $derived(team)
  const isOffline = $derived($status.state === 'DISCONNECTED')
  const due = $derived((void $revision, dueForRenewal(team, $boards).length))
  const awaited = $derived(
    team.boardsAmong($boards).filter(({ isAwaited, binnedAt }) => isAwaited && binnedAt === null).length,
  )
</script>

<div class="stack" role="status">
  {#if $isOut}
    <p class="caution">
      {t(
        'An owner reset the link without this device. You keep your copies, but get no more changes. To come back, ask for the new link.',
      )}
    </p>
  {:else if !$status.hasBoard}
    <p class="muted">
      {isOffline
        ? t('The server cannot be reached.')
        : $status.state === 'SYNCED'
          ? t('The list of boards comes as soon as someone who has it opens Meshboard.')
          : t('Getting the list of boards…')}
    </p>
  {:else}
    {#if due > 0}
      <p class="caution">
        {t(
          '{count, plural, one {# board still has its old links} other {# boards still have their old links}}, which a removed device can open.',
          { count: due },
        )}
        {team.access.owner
          ? t(
              'Keep Meshboard open until this is done. A board that has not reached this device has to wait for it.',
            )
          : t('They get new ones while an owner has Meshboard open.')}
      </p>
    {/if}
    {#if isOffline}<p class="muted">{t('The server cannot be reached.')}</p>{/if}
  {/if}
  <AccessCodeButton {sharing} />
  {#if awaited > 0 && !$isOut}
    <!-- Hidden, or a screen reader would read out every board that comes. -->
    <p class="muted" aria-hidden="true">
      {t('{count, plural, one {# board has} other {# boards have}} yet to reach this device.', {
        count: awaited,
      })}
    </p>
  {/if}
</div>

<style>
  div {
    align-items: start;
    gap: var(--space-2);
  }

  div:not(:has(*)) {
    position: absolute;
  }

  .caution {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--warning-soft);
  }
</style>
