<!-- @component A team's screens on Home: what each is set to show, when it was last seen, and what a desk can do. -->
<script lang="ts">
  import Monitor from '@lucide/svelte/icons/monitor'
  import Plus from '@lucide/svelte/icons/plus'
  import RotateCw from '@lucide/svelte/icons/rotate-cw'
  import Trash from '@lucide/svelte/icons/trash-2'
  import { onDestroy, untrack } from 'svelte'
  import { t } from '../../core/language/translate'
  import { hasObeyed, ScreenWatch, type ScreenStatus } from '../../core/screens/delivery'
  import { ScreenList, type TeamScreen } from '../../core/screens/screen-list'
  import type { Team } from '../../core/teams/team'
  import Button from '../kit/Button.svelte'
  import { confirm, openDialog } from '../kit/dialogs'
  import IconButton from '../kit/IconButton.svelte'
  import TeamState from '../teams/TeamState.svelte'
  import { boardsOf, byName } from './choices'
  import { describeHitch, describePresence, describeShow } from './wording'

  const props: { team: Team } = $props()
  const team = untrack(() => props.team)
  const { revision } = team
  const list = new ScreenList(team)
  const watch = new ScreenWatch(team)
  const { statuses } = watch
  let minutes = $state(0)
  const ticking = setInterval(() => minutes++, 60_000)
  onDestroy(() => (watch.stop(), clearInterval(ticking)))

  const statusOf = ({ id }: TeamScreen): ScreenStatus => $statuses[id] ?? { presence: 'unknown' }
  const isGone = (screen: TeamScreen): boolean => screen.isRemoved && hasObeyed(screen, statusOf(screen))
  const screens = $derived((void $revision, byName(list.all().filter((screen) => !isGone(screen)))))
  const boards = $derived((void $revision, boardsOf(team)))
  const canEdit = $derived((void $revision, team.canEdit))

  const edit = (screen?: TeamScreen): Promise<void> =>
    openDialog(() => import('./ScreenDialog.svelte'), { team, screen })

  async function remove({ id, name }: TeamScreen): Promise<void> {
    const agreed = await confirm({
      title: t('Remove the screen “{name}”?', { name }),
      message: t(
        'The screen deletes its boards and their links when it is next online, and shows a new code. That does not take back a link that someone has copied or scanned. If the screen is lost or stolen, also reset the links of the boards that it showed.',
      ),
      action: t('Remove screen'),
      danger: true,
    })
    if (agreed) list.remove(id)
  }

  async function giveUp({ id, name }: TeamScreen): Promise<void> {
    const agreed = await confirm({
      title: t('Stop waiting for {name}?', { name }),
      message: t('If the screen comes back, it may go on showing its boards until their links are reset.'),
      action: t('Stop waiting'),
      danger: true,
    })
    if (agreed) list.drop(id)
  }
</script>

<div class="screens stack">
  <TeamState {team} />
  {#if screens.length > 0}
    <ul>
      {#each screens as screen (screen.id)}
        {const name = $derived(screen.name)}
        {const status = $derived(statusOf(screen))}
        <li aria-label={name}>
          <span class={['picture', { here: status.presence === 'here' }]}><Monitor /></span>
          <div class="words">
            <p>
              <strong><bdi>{name}</bdi></strong>
              <span class="muted">{(void minutes, describePresence(status))}</span>
            </p>
            {#if !screen.isRemoved}<p>{describeShow(screen.show, boards)}</p>{/if}
            <p class="hitch" role="status">{describeHitch(screen, status)}</p>
          </div>
          {#if canEdit}
            <div class="row actions">
              {#if screen.isRemoved}
                <Button onclick={() => giveUp(screen)}>{t('Stop waiting')}</Button>
              {:else}
                <Button onclick={() => edit(screen)}>{t('Change…')}</Button>
                <IconButton
                  label={t('Reload {name}', { name })}
                  icon={RotateCw}
                  onclick={() => list.reload(screen.id)}
                />
                <IconButton label={t('Remove screen')} icon={Trash} onclick={() => remove(screen)} />
              {/if}
            </div>
          {/if}
        </li>
      {/each}
    </ul>
  {:else}
    <p class="muted">
      {t('Put the team’s boards on wall displays and walk-up boards, and switch them from here.')}
    </p>
  {/if}
  {#if canEdit}
    <div><Button variant="primary" icon={Plus} onclick={() => edit()}>{t('Add a screen')}</Button></div>
  {/if}
</div>

<style>
  .screens {
    gap: var(--space-4);
    max-width: 760px;
  }

  ul {
    margin: 0;
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
  }

  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-3);
    padding: var(--space-3) var(--space-4);
  }

  li + li {
    border-top: 1px solid var(--border);
  }

  .picture {
    --icon: 26px;
    display: flex;
    color: var(--muted);
  }

  .here {
    color: var(--success);
  }

  .words {
    flex: 1 1 15rem;
    min-width: 0;
    overflow-wrap: anywhere;
  }

  strong {
    margin-inline-end: var(--space-1);
    font-size: var(--text-large);
    font-weight: 600;
  }

  .hitch {
    color: var(--warning);
  }

  .actions {
    margin-inline-start: auto;
  }
</style>
