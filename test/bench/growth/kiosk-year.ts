import { setTimeout } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { packInk } from '../../../app/core/board/ink'
import { addNote, footprintOf, walkUpAt } from '../../simulation/walk-up-kiosk'
import { World } from '../../simulation/world'
import { counted, type Tally } from '../tally'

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
    const strokes = [1, 2, 3, 4, 5].map((x) => ({
      type: 'pen',
      ...packInk([0, 9].map((y) => ({ x: x * y, y, pressure: 0.5 }))),
    }))
    kiosk.board.edit((edit) => edit.add(strokes))
    addNote(kiosk.board, `Visitor ${visit}`)
    kiosk.board.edit((edit) => edit.update(ours, { x: visit }))
    world.date += (24 * 3600_000) / VISITS_A_DAY
    // Opening the board is most of the work, so it is done once a day. Other visits only get a new draft.
    if (visit % VISITS_A_DAY === 0) {
      kiosk = await kiosk.reset()
      await world.settle([member])
      // Stores let go of their listeners on a real timer.
      await setTimeout()
    } else {
      kiosk.visit.takeBack()
      kiosk = walkUpAt(world, member)
    }
    if (kiosk.board.size !== 1) throw new Error('A reset did not leave just the team’s note.')
    world.events.length = 0
    if (![1, 30, 120, days].includes(visit / VISITS_A_DAY)) continue
    await setTimeout(3500)
    const { document, stored } = await footprintOf(member)
    const work = `After ${counted(visit)} visits`
    tally.add({ grid, work, unit: 'Document, bytes' }, document)
    tally.add({ grid, work, unit: 'Stored, bytes' }, stored)
    tally.add({ grid, work, unit: 'Heap, MB' }, heapBytes() / 1e6)
  }
  await member.opened.close()
}
