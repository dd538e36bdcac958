<!-- @component Adopts a screen into a team, or changes what one shows. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import { t } from '../../core/language/translate'
  import { ScreenList, type Found, type TeamScreen } from '../../core/screens/screen-list'
  import { wallOf } from '../../core/screens/show'
  import type { Team } from '../../core/teams/team'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { showError } from '../kit/toasts'
  import { boardsOf } from './choices'
  import CodeField from './CodeField.svelte'
  import NameField from './NameField.svelte'
  import ShowFields from './ShowFields.svelte'

  const { team, screen, onclose }: { team: Team; screen?: TeamScreen; onclose: () => void } = $props()
  const form = $props.id()
  const boards = untrack(() => boardsOf(team))
  const before = untrack(() => screen)
  const stillListed = before?.show.boards.filter((id) => boards.some((board) => board.id === id)) ?? []
  let found = $state.raw<Found | undefined>(before)
  let name = $state(before?.name ?? '')
  let show = $state.raw({
    ...(before?.show ?? wallOf([])),
    boards: stillListed.length > 0 ? stillListed : boards.slice(0, 1).map(({ id }) => id),
  })

  function save(event: SubmitEvent): void {
    event.preventDefault()
    if (!found) return
    try {
      new ScreenList(team).set(found, name.trim(), show)
      onclose()
    } catch (error) {
      showError(error)
    }
  }
</script>

<Dialog title={before?.name ?? t('Add a screen')} isHigh {onclose}>
  <form id={form} class="stack" onsubmit={save}>
    {#if !before}<CodeField onfound={(one) => (found = one)} />{/if}
    <NameField bind:value={name} />
    <ShowFields bind:show {boards} room={team.list.get(show.boards[0] ?? '')?.link.room ?? ''} />
  </form>
  {#snippet actions()}
    <Button onclick={onclose}>{t('Cancel')}</Button>
    <Button type="submit" {form} variant="primary" disabled={!found}>
      {before ? t('Save') : t('Add the screen')}
    </Button>
  {/snippet}
</Dialog>
