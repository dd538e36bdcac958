import type { OpenBoard } from '../open-board'
import { tendVisited } from '../teams/calling'
import type { TeamOptions } from '../teams/team'

/** What other features do with a document that a visit has brought up to date. It is still open and connected. */
export async function afterVisit(
  opened: OpenBoard,
  options: TeamOptions,
  isWanted: () => boolean,
): Promise<void> {
  if (opened.sharing.access.get().own.kind) await tendVisited(opened, options, isWanted)
}
