<!-- @component Resets a team's link and all its boards', and lets the owner see who comes along. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import { t } from '../../core/language/translate'
  import { ScreenList } from '../../core/screens/screen-list'
  import { resetTeam } from '../../core/teams/removal'
  import type { Member } from '../../core/teams/roster'
  import type { Team } from '../../core/teams/team'
  import Button from '../kit/Button.svelte'
  import Checkbox from '../kit/Checkbox.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { screensOf } from '../screens/choices'
  import PeopleList from '../sharing/PeopleList.svelte'
  import PersonRow from '../sharing/PersonRow.svelte'
  import { nameOf } from '../sharing/wording'
  import { describeMember } from './wording'

  interface Props {
    team: Team
    removed?: string
    onclose: () => void
  }

  const { team, removed, onclose }: Props = $props()
  const { revision } = $derived(team)
  const { status, subject } = $derived(team.opened.sharing)
  const members = $derived((void $revision, team.roster.members()))
  const others = $derived(
    members.filter((member) => member.subject !== removed && member.subject !== subject),
  )
  const target = untrack(() => members.find((member) => member.subject === removed))
  const name = target && nameOf(target)

  /** In a team of people, a device with the removed person's name is likely to be theirs. */
  const isSafe = (member: Member): boolean =>
    member.isConfirmed && (team.kind === 'devices' || nameOf(member) !== name)

  // Each is kept as the owner saw it. Whoever arrives, or claims another role, while this is open gains nothing.
  let kept = $state.raw(untrack(() => others.filter(isSafe)))
  const isKept = (member: Member): boolean => kept.some((other) => other.subject === member.subject)
  const unticked = $derived(others.filter((member) => !isKept(member)).length)
  // Any editor can add a screen, and it would be sent the new links. So only those that the owner saw are kept.
  const screens = $derived((void $revision, screensOf(team)))
  let keptScreens = $state.raw(untrack(() => screens.map(({ id }) => id)))
  let isWaiting = $state(false)
  let failure = $state('')

  function keep(member: Member, keeps: boolean): void {
    kept = keeps ? [...kept, member] : kept.filter((other) => other.subject !== member.subject)
  }

  async function reset(): Promise<void> {
    isWaiting = true
    failure = ''
    try {
      for (const { id } of screens) if (!keptScreens.includes(id)) new ScreenList(team).remove(id)
      await resetTeam(team, kept, removed ? [removed] : [])
      onclose()
    } catch (error) {
      failure = (error as Error).message
    }
    isWaiting = false
  }
</script>

<Dialog title={name ? t('Remove {name}?', { name }) : t('Reset links?')} {onclose}>
  {#if team.kind === 'team'}
    <p>
      {t(
        'The team and each of its boards get new links. Members who are ticked follow by themselves, even if they are away. Anyone else keeps what they have, and gets no more changes.',
      )}
    </p>
  {:else}
    <p>
      {t(
        'Each board that you own gets new links, and the devices that are ticked follow by themselves. Other people on those boards need a new link from you.',
      )}
    </p>
    <p class="caution">
      {t(
        'The device keeps its access to teams and to other people’s boards until an owner removes it there too.',
      )}
    </p>
  {/if}
  {#if others.length > 0}
    <PeopleList heading={t('Who stays')}>
      {#each others as member (member.subject)}
        {const detail = $derived(describeMember(team, member, $status))}
        <PersonRow
          profile={member.profile}
          detail={member.isConfirmed ? detail : `${detail} · ${t('Not confirmed')}`}
        >
          <input
            type="checkbox"
            aria-label={t('Keep {name}', { name: nameOf(member) })}
            bind:checked={() => isKept(member), (keeps) => keep(member, keeps)}
          />
        </PersonRow>
      {/each}
    </PeopleList>
  {/if}
  {#if screens.length > 0}
    <div role="group" aria-label={t('Screens')}>
      <p>
        {t('These screens get the new links of the boards that they show. Untick any that you do not know.')}
      </p>
      {#each screens as { id, name: label } (id)}
        <Checkbox
          {label}
          bind:checked={
            () => keptScreens.includes(id),
            (keeps) =>
              (keptScreens = keeps ? [...keptScreens, id] : keptScreens.filter((other) => other !== id))
          }
        />
      {/each}
    </div>
  {/if}
  {#if unticked > 0}
    <p class="caution" role="status">
      {t(
        '{count, plural, one {# device is not ticked, and is} other {# devices are not ticked, and are}} removed too. Anyone with the link can join under any name, so tick those you know.',
        { count: unticked },
      )}
    </p>
  {/if}
  {#if failure}<p role="alert">{failure}</p>{/if}
  {#snippet actions()}
    <Button data-autofocus onclick={onclose}>{t('Cancel')}</Button>
    <Button variant="danger" disabled={isWaiting} onclick={reset}>
      {unticked > 0
        ? t('Remove {count, plural, one {# device} other {# devices}}', { count: unticked + (name ? 1 : 0) })
        : name
          ? t('Remove')
          : t('Reset links')}
    </Button>
  {/snippet}
</Dialog>

<style>
  input {
    width: var(--icon);
    height: var(--icon);
    margin: var(--space-2);
  }

  .caution {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--warning-soft);
  }

  [role='alert'] {
    color: var(--danger);
  }
</style>
