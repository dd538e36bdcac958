import { atom } from 'nanostores'
import { linksOf } from '../../../app/core/access/address'
import { listBoards } from '../../../app/core/storage/library/library'
import { openByFragment, Team } from '../../../app/core/teams/team'
import { makeTeam } from '../../../app/core/teams/joining'
import { moveIn } from '../../../app/core/teams/moves'
import { nodePorts } from '../../../app/node/ports'

export const NOTES = 50

/** Leaves a team and its boards on the server, with nobody online, and gives its links. */
export async function heldTeam(base: string, boards: number) {
  const options = { ...nodePorts(base), base, profile: atom({ name: 'Ann', color: 'blue' }) }
  const team = new Team(
    await openByFragment((await makeTeam('team', 'Design', options)).fragment, options),
    options,
  )
  const notes = Array.from({ length: NOTES }, (_, at) => ({
    ...{ type: 'note' as const, width: 200, height: 200, text: `Idea ${at}` },
    ...{ x: (at % 10) * 220, y: Math.floor(at / 10) * 220 },
  }))
  for (let number = 1; number <= boards; number++) {
    const { board, sharing, close } = await openByFragment('', options)
    board.edit((edit) => (edit.setTitle(number === 1 ? 'Oldest' : `Board ${number}`), edit.add(notes)))
    sharing.start()
    await sharing.share()
    await close()
  }
  for (const record of await listBoards(options.store)) await moveIn(team, record)
  team.opened.sharing.start()
  await team.opened.sharing.share()
  await team.opened.close()
  return linksOf(team.access, base)
}
