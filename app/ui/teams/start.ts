import { computed } from 'nanostores'
import type { Cancel } from '../../../signaling/platform/clock'
import { showAsOpen } from '../../browser/visits/start'
import type { Access } from '../../core/access/keys'
import { nameToTakeOver } from '../../core/teams/own-devices'
import type { Team } from '../../core/teams/team'
import { boardMenuExtras } from '../home/board-menu'
import { boards } from '../home/boards'
import { setSection } from '../home/places'
import { showError } from '../kit/toasts'
import { isMadeUp, rename } from '../sharing/profile'
import { acceptInvitation } from './actions'
import { openTeams } from './page-teams'
import { teamItems, teamsSection } from './places'

let isDrawingDue = false

/** A large change comes as many small ones. */
function drawSoon(): void {
  if (isDrawingDue) return
  isDrawingDue = true
  queueMicrotask(() => {
    isDrawingDue = false
    setSection(teamsSection())
  })
}

function watch(team: Team): Cancel[] {
  const { status } = team.opened.sharing
  return [
    showAsOpen(team.opened),
    team.revision.listen(drawSoon),
    // Mentions go by name, so they reach only the devices that have it.
    team.revision.subscribe(() => rename(nameToTakeOver(team, isMadeUp) ?? '')),
    computed(status, () => team.isHere).listen(drawSoon),
  ]
}

/** Adds teams to Home. Resolves when they are in the sidebar, without waiting for the network or for an answer. */
export async function startTeams(invitation?: Access): Promise<void> {
  let stops: Cancel[] = []
  openTeams.teams.subscribe((teams) => {
    for (const stop of stops) stop()
    stops = teams.flatMap(watch)
    drawSoon()
  })
  boardMenuExtras.push(teamItems)
  const joining = invitation && acceptInvitation(invitation).catch(showError)
  // Home says for itself why nothing can be listed.
  const refresh = (): Promise<void> => openTeams.refresh().catch(console.warn)
  await (invitation?.own.kind === 'team' ? joining : refresh())
  boards.listen(refresh)
  addEventListener('online', () => openTeams.teams.get().forEach(({ opened }) => opened.sharing.reconnect()))
  // The teams were closed for the board that this page went to.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload())
}
