<script lang="ts">
  import { untrack } from 'svelte'
  import { t } from '../../core/language/translate'
  import { collectCards } from '../../core/teams/letterbox'
  import type { Team } from '../../core/teams/team'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { showError } from '../kit/toasts'
  import ProfileForm from '../sharing/ProfileForm.svelte'
  import { showRemoval } from './actions'
  import MemberList from './MemberList.svelte'
  import { teamName } from './page-teams'

  const { team, onclose }: { team: Team; onclose: () => void } = $props()
  untrack(() => team.canEdit && collectCards(team).catch(showError))
</script>

<Dialog title={teamName(team)} {onclose}>
  <ProfileForm />
  <MemberList {team} heading={t('Members')} />
  {#if team.access.owner}
    <div class="row foot">
      <p class="muted">{t('Did a link reach the wrong person?')}</p>
      <Button onclick={() => showRemoval(team)}>{t('Reset links…')}</Button>
    </div>
  {/if}
</Dialog>

<style>
  .foot {
    justify-content: space-between;
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }
</style>
