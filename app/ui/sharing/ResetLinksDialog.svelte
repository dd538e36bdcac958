<!-- @component Removing someone and resetting links are one act, since whoever holds a link can come back. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import { browserStore } from '../../browser/storage/store'
  import { t } from '../../core/language/translate'
  import { allRecords, isInATeam } from '../../core/teams/records'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { toast } from '../kit/toasts'
  import { peopleAmong } from './people'
  import PeopleList from './PeopleList.svelte'
  import PersonRow from './PersonRow.svelte'
  import type { Sharing } from '../../core/sharing/sharing'
  import { nameOf, roleName } from './wording'

  interface Props {
    sharing: Sharing
    /** The device that the reset is meant to leave out. */
    removed?: string
    onclose: () => void
  }

  const { sharing, removed, onclose }: Props = $props()
  const { status } = $derived(sharing)
  const people = $derived(peopleAmong($status.peers, sharing.subject))
  const others = $derived(people.filter(({ subject }) => subject !== removed))

  const target = untrack(() => people.find(({ subject }) => subject === removed))
  const name = target && nameOf(target)
  // Whoever arrives while this is open starts unticked: it may be the removed person, on another device.
  let kept = $state(untrack(() => others.map(({ subject }) => subject)))
  let isWaiting = $state(false)
  let failure = $state('')

  let isInTeam = $state(false)
  void allRecords(browserStore).then((records) => {
    const record = records.find(({ rooms }) => rooms.includes(sharing.access.get().room))
    isInTeam = !!record && isInATeam(record, records)
  }, console.warn)

  async function reset(): Promise<void> {
    isWaiting = true
    failure = ''
    try {
      await sharing.resetLinks(kept)
      toast(
        name
          ? t('{name} was removed, and the board has new links.', { name })
          : t('The board has new links. The old ones no longer lead to it.'),
        { tone: 'success' },
      )
      onclose()
    } catch (error) {
      failure = (error as Error).message
    }
    isWaiting = false
  }
</script>

<Dialog title={name ? t('Remove {name}?', { name }) : t('Reset links?')} size="small" {onclose}>
  <p>
    {name
      ? t('{name} keeps what is on the board now, but gets no more changes and can make none.', { name })
      : t('Anyone left out keeps what is on the board now, but gets no more changes and can make none.')}
  </p>
  <p class="muted">
    {t(
      'The board gets new links. People who are not here now will need one from you, and their offline work merges when they open it.',
    )}
  </p>
  {#if isInTeam}
    <p>
      <strong>
        {t(
          'Everyone in this board’s team gets the new links. To shut out a member, remove them from the team on Home.',
        )}
      </strong>
    </p>
  {/if}
  {#if others.length > 0}
    <PeopleList heading={t('Keep these people')}>
      {#each others as person (person.subject)}
        <PersonRow profile={person.profile} detail={roleName(person.role)}>
          <input
            type="checkbox"
            aria-label={t('Keep {name}', { name: nameOf(person) })}
            bind:checked={
              () => kept.includes(person.subject),
              (keeps) =>
                (kept = keeps ? [...kept, person.subject] : kept.filter((other) => other !== person.subject))
            }
          />
        </PersonRow>
      {/each}
    </PeopleList>
  {/if}
  {#if failure}<p role="alert">{failure}</p>{/if}
  {#snippet actions()}
    <Button data-autofocus onclick={onclose}>{t('Cancel')}</Button>
    <Button variant="danger" disabled={isWaiting} onclick={reset}>
      {name ? t('Remove') : t('Reset links')}
    </Button>
  {/snippet}
</Dialog>

<style>
  input {
    width: var(--icon);
    height: var(--icon);
    margin: var(--space-2);
  }

  [role='alert'] {
    color: var(--danger);
  }
</style>
