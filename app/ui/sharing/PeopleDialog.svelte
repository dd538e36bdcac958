<script lang="ts">
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { showResetLinks, showShare } from './dialogs'
  import { follow } from './follow'
  import ManyPeople from './ManyPeople.svelte'
  import { peopleAmong } from './people'
  import PeopleList from './PeopleList.svelte'
  import PersonRow from './PersonRow.svelte'
  import { profile } from './profile'
  import ProfileForm from './ProfileForm.svelte'
  import type { Sharing } from '../../core/sharing/sharing'
  import { nameOf, pathName, roleName } from './wording'

  const { sharing, onclose }: { sharing: Sharing; onclose: () => void } = $props()
  const { status, access, isOut } = $derived(sharing)
  const people = $derived(peopleAmong($status.peers, sharing.subject))

  function watch(channel: string): void {
    onclose()
    $follow?.(channel)
  }

  function invite(): void {
    onclose()
    showShare(sharing)
  }
</script>

{#snippet actions()}
  {#if $access.owner}<Button onclick={() => showResetLinks(sharing)}>{t('Reset links…')}</Button>{/if}
  <Button variant="primary" onclick={invite}>{t('Invite people')}</Button>
{/snippet}

<Dialog title={t('People')} size="small" {onclose} actions={$isOut ? undefined : actions}>
  <ProfileForm />
  <ManyPeople {people} called={nameOf}>
    {#snippet children(shown)}
      <PeopleList heading={t('Here now')}>
        <PersonRow profile={$profile} detail="{roleName($access.role)} · {t('You')}" />
        {#each shown as person (person.subject)}
          <PersonRow profile={person.profile} detail="{roleName(person.role)} · {pathName(person.path)}">
            {#if $follow && person.profile}
              <Button
                aria-label={t('Follow {name}', { name: nameOf(person) })}
                onclick={() => watch(person.channel)}
              >
                {t('Follow')}
              </Button>
            {/if}
            {#if $access.owner}
              <Button
                aria-label={t('Remove {name}', { name: nameOf(person) })}
                onclick={() => showResetLinks(sharing, person.subject)}
              >
                {t('Remove')}
              </Button>
            {/if}
          </PersonRow>
        {/each}
      </PeopleList>
    {/snippet}
  </ManyPeople>
</Dialog>
