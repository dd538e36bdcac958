<!-- @component What Home shows of a team above its boards. -->
<script lang="ts">
  import UserPlus from '@lucide/svelte/icons/user-plus'
  import { language, t } from '../../core/language/translate'
  import type { Team } from '../../core/teams/team'
  import Button from '../kit/Button.svelte'
  import Avatar from '../sharing/Avatar.svelte'
  import { profile } from '../sharing/profile'
  import { nameOf, roleName } from '../sharing/wording'
  import { invite, showMembers } from './actions'
  import { justJoined, placeOfTeam } from './page-teams'
  import TeamState from './TeamState.svelte'

  const MAX_FACES = 5

  const { team }: { team: Team } = $props()
  const { revision } = $derived(team)
  const { status, isOut, access } = $derived(team.opened.sharing)
  const members = $derived((void $revision, team.roster.members()))
  const unconfirmed = $derived($access.owner ? members.filter(({ isConfirmed }) => !isConfirmed) : [])
  const names = $derived(new Intl.ListFormat(language()).format(unconfirmed.map(nameOf)))
</script>

<div class="team stack">
  {#if $status.hasBoard && !$isOut}
    <div class="row bar">
      <Button variant="primary" icon={UserPlus} onclick={() => invite(team)}>{t('Invite')}</Button>
      <Button onclick={() => showMembers(team)}>
        <span class="faces">
          {#each members.slice(0, MAX_FACES) as member (member.subject)}<Avatar
              profile={member.profile}
            />{/each}
        </span>
        {t('{count, plural, one {# member} other {# members}}', { count: members.length })}
      </Button>
      {#if $access.role === 'viewer'}<span class="muted">{roleName('viewer')}</span>{/if}
    </div>
    {#if $justJoined === placeOfTeam($access)}
      <div class="row bar">
        <p class="muted">{t('The team knows you as “{name}”.', { name: $profile.name })}</p>
        <Button onclick={() => showMembers(team)}>{t('Change your name')}</Button>
      </div>
    {/if}
    {#if unconfirmed.length > 0}
      <div class="row bar news">
        <p>
          {t('New in the team: {names}. Confirm those you know, so that they stay when you remove someone.', {
            names,
          })}
        </p>
        <div class="row">
          <Button onclick={() => unconfirmed.forEach((member) => team.roster.confirm(member))}>
            {t('{count, plural, one {Confirm} other {Confirm all #}}', { count: unconfirmed.length })}
          </Button>
          <Button variant="quiet" onclick={() => showMembers(team)}>{t('Review')}</Button>
        </div>
      </div>
    {/if}
  {/if}
  <TeamState {team} />
</div>

<style>
  .team {
    margin-bottom: var(--space-4);
  }

  .bar {
    flex-wrap: wrap;
  }

  .faces {
    --avatar: 24px;
    display: flex;
  }

  .faces > :global(* + *) {
    margin-left: -4px;
  }

  .news {
    justify-content: space-between;
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-soft);
    overflow-wrap: anywhere;
  }
</style>
