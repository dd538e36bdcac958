import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { addNote, footprintOf, walkUpAt } from '../../simulation/walk-up-kiosk'
import { World } from '../../simulation/world'
import type { Tally } from '../tally'
import { counted } from '../tally'

const VISITS_A_DAY = 50
const grid = 'A walk-up board with an edit link'

function heapBytes(): number {
  setFlagsFromString('--expose-gc')
  runInNewContext('gc')()
  return process.memoryUsage().heapUsed
}

/** Each visitor draws five strokes, writes a note and moves one of the team's. The heap is that of the whole simulation. */
export async function measureKioskYear(tally: Tally, days: number): Promise<void> {
  const world = new World({ lingerMinutes: 20160 })
  const owner = await world.join('owner', 'owner', { hasWebRtc: false })
  const ours = addNote(owner.board, 'ours')
  const member = await world.join('kiosk', 'editor', { hasWebRtc: false })
  await world.settle()
  await world.pass(5000)
  await owner.opened.close()
  let kiosk = walkUpAt(world, member)
  for (let visit = 1; visit <= days * VISITS_A_DAY; visit++) {
    const strokes = [1, 2, 3, 4, 5].map((y) => ({ type: 'pen', y, width: 9, height: 9, points: [0, 0, 9, 9] }))
    kiosk.board.edit((edit) => edit.add(strokes))
    addNote(kiosk.board, `Visitor ${visit}`)
    kiosk.board.edit((edit) => edit.update(ours, { x: visit }))
    world.date += (24 * 3600_000) / VISITS_A_DAY
    kiosk = await kiosk.reset()
    if (kiosk.board.size !== 1) throw new Error('A reset did not leave just the team’s note.')
    world.events.length = 0
    if (visit !== VISITS_A_DAY && visit !== days * VISITS_A_DAY) continue
    const { document, stored } = await footprintOf(member)
    const work = `After ${counted(visit)} visits`
    tally.add({ grid, work, unit: 'Document, bytes' }, document)
    tally.add({ grid, work, unit: 'Stored, bytes' }, stored)
    tally.add({ grid, work, unit: 'Heap, MB' }, heapBytes() / 1e6)
  }
  await member.opened.close()
}
