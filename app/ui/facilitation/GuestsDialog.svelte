<!-- @component For the owner: starts and ends the workshop, and names its facilitators. -->
<script lang="ts">
  import type { Board } from '../../core/board/board'
  import { t } from '../../core/language/translate'
  import type { Sharing } from '../../core/sharing/sharing'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { RoomState } from '../../workshop/room-state'
  import Button from '../kit/Button.svelte'
  import Checkbox from '../kit/Checkbox.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { toast } from '../kit/toasts'
  import { showResetLinks } from '../sharing/dialogs'
  import PeopleList from '../sharing/PeopleList.svelte'
  import PersonRow from '../sharing/PersonRow.svelte'
  import { nameOf, roleName } from '../sharing/wording'
  import { devicesAmong } from './people'

  interface Props {
    board: Board
    roomState: RoomState
    sharing: Sharing
    onclose: () => void
  }

  const { board, roomState, sharing, onclose }: Props = $props()
  const facilitation = $derived(facilitationOf(board))
  const { state: standing, isRunning } = $derived(facilitation)
  const { others } = $derived(roomState)
  const here = $derived(devicesAmong($others, sharing.subject))
  const away = $derived(
    [...$standing.named].filter(([subject]) => !here.some((one) => one.subject === subject)),
  )

  function start(): void {
    facilitation.start()
    toast(t('The workshop has started.'))
    onclose()
  }

  function end(): void {
    facilitation.end()
    toast(t('The workshop has ended. Everyone with the edit link can change everything again.'), {
      action: { label: t('Reset links…'), run: () => showResetLinks(sharing) },
    })
    onclose()
  }
</script>

{#snippet choice(subject: string, name: string)}
  <Checkbox
    label={t('Facilitator')}
    aria-label={t('{name} is a facilitator', { name })}
    bind:checked={
      () => $standing.named.has(subject),
      (isNamed) => (isNamed ? facilitation.name(subject, name) : facilitation.dismiss(subject))
    }
  />
{/snippet}

<Dialog
  title={t('Guests and facilitators')}
  description={t(
    'During a workshop, guests add things, change their own, vote and comment. Only you and the facilitators that you name can lead, or change other people’s work.',
  )}
  {onclose}
>
  <PeopleList heading={$isRunning ? t('The workshop is running') : t('The workshop has not started')}>
    {#each here as person (person.subject)}
      {const isGuest = $derived(
        $isRunning && person.role === 'editor' && !$standing.named.has(person.subject),
      )}
      <PersonRow profile={person} detail={isGuest ? t('Guest') : roleName(person.role)}>
        {#if person.role === 'editor'}{@render choice(person.subject, nameOf({ profile: person }))}{/if}
      </PersonRow>
    {:else}
      <li class="muted">{t('Nobody else is here yet.')}</li>
    {/each}
    {#each away as [subject, name] (subject)}
      <PersonRow profile={{ name, color: 'grey' }} detail={t('Not here now')}>
        {@render choice(subject, name)}
      </PersonRow>
    {/each}
  </PeopleList>
  <p class="muted">
    {t('Guests hold the edit link. The app keeps these rules, so they do not stop someone who alters it.')}
  </p>
  {#snippet actions()}
    {#if $isRunning}
      <Button onclick={end}>{t('End the workshop')}</Button>
      <Button variant="primary" onclick={onclose}>{t('Done')}</Button>
    {:else}
      <Button variant="primary" onclick={start}>{t('Start the workshop')}</Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  p {
    font-size: var(--text-small);
  }

  li {
    list-style: none;
  }
</style>
