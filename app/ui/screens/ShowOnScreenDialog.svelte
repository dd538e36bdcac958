<!-- @component Puts the open board on one of its team's screens, on a new one, or in a kiosk's link. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte'
  import { browserStore } from '../../browser/storage/store'
  import { linkTo } from '../../core/access/address'
  import { t } from '../../core/language/translate'
  import { deliverOrders } from '../../core/screens/delivery'
  import { ScreenList, type Found } from '../../core/screens/screen-list'
  import { queryOf, wallOf } from '../../core/screens/show'
  import type { Sharing } from '../../core/sharing/sharing'
  import { findBoard, type BoardRecord } from '../../core/storage/library/library'
  import { makeTeam } from '../../core/teams/joining'
  import { moveIn } from '../../core/teams/moves'
  import { OpenTeams } from '../../core/teams/open-teams'
  import type { Team } from '../../core/teams/team'
  import { caughtUp } from '../../core/teams/waiting'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { showError, toast } from '../kit/toasts'
  import LinkField from '../sharing/LinkField.svelte'
  import { fetchShareAddress } from '../sharing/share-address'
  import { teamOptions } from '../teams/options'
  import { screensOf } from './choices'
  import CodeField from './CodeField.svelte'
  import NameField from './NameField.svelte'
  import ShowFields from './ShowFields.svelte'

  /** A screen of a team, a new screen for it, or with no team, a new screen for a new one. */
  interface Target {
    readonly label: string
    readonly team?: Team
    readonly screen?: Found & { readonly name: string }
  }

  const { sharing, onclose }: { sharing: Sharing; onclose: () => void } = $props()
  const { access } = untrack(() => sharing)
  const form = $props.id()
  const openTeams = new OpenTeams(teamOptions)
  let record = $state.raw<BoardRecord>()
  let targets = $state.raw<readonly Target[]>()
  /** Past the last target comes the link. */
  let index = $state(0)
  const target = $derived(targets?.[index])
  let show = $state.raw(wallOf([]))
  let found = $state.raw<Found>()
  let name = $state('')
  let saving = $state.raw<Promise<unknown>>()
  let address = $state<string>()
  void fetchShareAddress().then((best) => (address = best))

  const teamName = (team?: Team): string => (team ? team.name || t('New team') : t('My screens'))
  const isListedIn = (team?: Team): boolean => !!record && !!team?.list.finder()(record)
  const link = $derived.by(() => {
    const grant = (show.kind === 'walk-up' && $access.editor) || $access.viewer
    return address ? linkTo(grant, address).replace('#', `?${queryOf(show)}#`) : ''
  })

  /** A board is in one team at a time, and only its owner can put it in one. */
  async function findTargets(): Promise<Target[]> {
    await openTeams.refresh()
    record = await findBoard(browserStore, $access.room)
    const teams = openTeams.teams.get().filter(({ kind }) => kind === 'team')
    const own = teams.filter(isListedIn)
    const canMove = own.length === 0 && record?.role === 'owner'
    const usable = (canMove ? teams : own).filter(({ canEdit }) => canEdit)
    const newFor = (team?: Team): Target => ({
      team,
      label:
        canMove && usable.length > 0
          ? t('A new screen in “{name}”', { name: teamName(team) })
          : t('A new screen'),
    })
    return [
      ...usable.flatMap((team) => [
        newFor(team),
        ...screensOf(team).map((screen) => ({ team, screen, label: screen.name })),
      ]),
      ...(canMove && usable.length === 0 ? [newFor()] : []),
    ]
  }

  findTargets().then(
    (all) => (targets = all),
    (error: unknown) => ((targets = []), showError(error)),
  )

  async function newTeam(): Promise<Team | undefined> {
    const { id } = await makeTeam('team', teamName(), teamOptions)
    await openTeams.refresh()
    return openTeams.teams.get().find((team) => team.record.id === id)
  }

  async function save(
    { team: chosen, screen: known }: Target,
    board: BoardRecord,
    screen: Found,
  ): Promise<void> {
    const team = chosen ?? (await newTeam())
    if (!team) return
    if (!isListedIn(team)) await moveIn(team, board)
    const called = known?.name ?? name.trim()
    new ScreenList(team).set(screen, called, { ...show, boards: [team.list.finder()(board)?.id ?? ''] })
    toast(
      t('“{name}” is set to show this board. Manage it on Home, in “{team}”.', {
        name: called,
        team: teamName(team),
      }),
    )
    onclose()
    await deliverOrders(team)
    await caughtUp(team.opened, team.clock)
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    const screen = target?.screen ?? found
    if (saving || !target || !record || !screen) return
    saving = save(target, record, screen).catch((error: unknown) => ((saving = undefined), showError(error)))
  }

  onDestroy(
    () =>
      void Promise.resolve(saving)
        .then(() => openTeams.stop())
        .catch(console.warn),
  )
</script>

<Dialog title={t('Show on a screen')} {onclose}>
  <form id={form} class="stack" onsubmit={submit}>
    <ShowFields bind:show room={$access.room} canDraw={!!$access.editor} />
    {#if targets}
      <hr />
      {#if targets.length > 0}
        <div class="where">
          <label for="{form}-where">{t('Show it on')}</label>
          <select id="{form}-where" class="input" bind:value={index}>
            {#each targets as { label }, value (value)}<option {value}>{label}</option>{/each}
            <option value={targets.length}>{t('Any browser, with a link')}</option>
          </select>
        </div>
      {/if}
      {#if !target}
        <LinkField {link} />
        <p class="muted">
          {t('Open this link on the screen. Such a screen cannot be switched from a desk.')}
        </p>
      {:else}
        {#if !target.team}
          <p class="muted">
            {t('Screens belong to a team, so this makes you one called “{name}”, with this board in it.', {
              name: teamName(),
            })}
          </p>
        {:else if !isListedIn(target.team)}
          <p class="caution">
            {t('This moves the board into “{name}”, and every member gets it.', {
              name: teamName(target.team),
            })}
          </p>
        {/if}
        {#if !target.screen}
          <CodeField onfound={(one) => (found = one)} />
          <NameField bind:value={name} />
        {/if}
      {/if}
    {/if}
  </form>
  {#snippet actions()}
    {#if target}
      <Button onclick={onclose}>{t('Cancel')}</Button>
      <Button type="submit" {form} variant="primary" disabled={!(target.screen ?? found) || !!saving}>
        {t('Show the board')}
      </Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  hr {
    margin: 0;
    border: none;
    border-top: 1px solid var(--border);
  }

  .where {
    display: grid;
    gap: var(--space-1);
  }

  label {
    font-weight: 500;
  }

  .caution {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--warning-soft);
  }
</style>
