<!-- @component One person's devices, which are a team of one. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import { browserStore } from '../../browser/storage/store'
  import { t } from '../../core/language/translate'
  import { sharesAllWith } from '../../core/teams/own-devices'
  import type { Team } from '../../core/teams/team'
  import { boards } from '../home/boards'
  import Button from '../kit/Button.svelte'
  import { acceptInvitation, addDevice, leave } from './actions'
  import MemberList from './MemberList.svelte'
  import TeamState from './TeamState.svelte'

  const { team }: { team?: Team } = $props()
  let answers = $state(0)
  /** It came from a backup, which is not the person's consent. */
  const isUnagreed = $derived(
    (void $boards, void answers, !!team?.isHere && !sharesAllWith(browserStore, team.record)),
  )
</script>

<div class="devices stack">
  <p>
    {t(
      'Have all your boards and teams on your laptop, desktop and phone, with the same rights. New ones follow by themselves.',
    )}
  </p>
  <p class="muted">
    {t(
      'All your boards then count as shared, so the server holds them, encrypted, for your other devices to fetch.',
    )}
  </p>
  <div class="row">
    {#if team && isUnagreed}
      <Button variant="primary" onclick={() => acceptInvitation(team.access).then(() => answers++)}>
        {t('Join these devices')}
      </Button>
    {:else}
      <Button variant="primary" icon={Plus} onclick={addDevice}>{t('Add another device')}</Button>
    {/if}
    {#if team}<Button onclick={() => leave(team)}>{t('Disconnect')}</Button>{/if}
  </div>
  {#if team}
    {#key team}
      <TeamState {team} />
      {#if team.isHere}<MemberList {team} heading={t('Devices')} />{/if}
    {/key}
  {/if}
</div>

<style>
  .devices {
    max-width: 560px;
  }

  .row {
    flex-wrap: wrap;
  }
</style>
