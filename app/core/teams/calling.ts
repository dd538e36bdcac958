import type { OpenBoard } from '../open-board'
import { deliverOrders } from '../screens/delivery'
import { ScreenList } from '../screens/screen-list'
import { collectCards } from './letterbox'
import { renewBoards } from './renewal'
import { openByFragment, Team, type TeamOptions } from './team'
import { signIn, tend } from './upkeep'
import { caughtUp } from './waiting'

/** What a background visit does with a team's document. Nobody is there, so nobody is signed in. */
export async function tendVisited(
  opened: OpenBoard,
  options: TeamOptions,
  isWanted: () => boolean,
): Promise<void> {
  const team = new Team(opened, options)
  await tend(team)
  await renewBoards(team, isWanted)
  if (team.canEdit) new ScreenList(team).issueOrders()
  await deliverOrders(team)
  await caughtUp(opened, team.clock)
}

/** Looks in on a team from a page that shows a board: takes its news, gives this device's, and leaves. */
export async function callOn(fragment: string, options: TeamOptions): Promise<void> {
  const team = new Team(await openByFragment(fragment, options), options)
  const { opened, clock } = team
  try {
    opened.sharing.start()
    await caughtUp(opened, clock)
    await tend(team)
    await signIn(team)
    if (team.canEdit && team.kind === 'team') await collectCards(team)
    await deliverOrders(team)
    await caughtUp(opened, clock)
  } finally {
    await opened.close()
  }
  const { successor } = team.record
  if (successor) await callOn(successor, options)
}
