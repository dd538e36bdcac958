<!-- @component A team's devices, when each was last here, and what an owner can do about them. -->
<script lang="ts">
  import UserX from '@lucide/svelte/icons/user-x'
  import { t } from '../../core/language/translate'
  import type { Team } from '../../core/teams/team'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import PeopleList from '../sharing/PeopleList.svelte'
  import PersonRow from '../sharing/PersonRow.svelte'
  import { nameOf } from '../sharing/wording'
  import { showRemoval } from './actions'
  import { describeMember } from './wording'

  const { team, heading }: { team: Team; heading: string } = $props()
  const { revision } = $derived(team)
  const { status, access, subject } = $derived(team.opened.sharing)
  const members = $derived((void $revision, team.roster.members()))
</script>

<PeopleList {heading}>
  {#each members as member (member.subject)}
    {const name = $derived(nameOf(member))}
    <PersonRow profile={member.profile} detail={describeMember(team, member, $status)}>
      {#if $access.owner && member.subject !== subject}
        {#if !member.isConfirmed}
          <Button aria-label={t('Confirm {name}', { name })} onclick={() => team.roster.confirm(member)}>
            {t('{count, plural, one {Confirm} other {Confirm all #}}', { count: 1 })}
          </Button>
        {/if}
        <IconButton
          label={t('Remove {name}', { name })}
          icon={UserX}
          onclick={() => showRemoval(team, member.subject)}
        />
      {/if}
    </PersonRow>
  {/each}
</PeopleList>
