import { World } from './world'

/** 5 Mbit/s. */
export const HOST_BYTES_PER_SECOND = 625_000

/** What holding is like: on, off on the whole server, or switched off by the board's owner. */
export type Holding = 'on' | 'off' | 'switched off'

/** Relayed newcomers all open a link at once, while its host is on a slow line and the server has no copy. */
export async function rush(count: number, boardBytes: number, holding: Holding) {
  const world = new World({ relay: 'always', lingerMinutes: holding === 'off' ? 0 : 20_160 })
  world.network.limit('host', { up: HOST_BYTES_PER_SECOND })
  const host = await world.join('host', 'owner')
  host.shapes.set('board', new Uint8Array(boardBytes))
  if (holding === 'switched off') host.opened.sharing.allowHolding(false)
  await world.settle()
  const guests = await world.joinAll(...Array.from({ length: count }, (_, seat) => `guest${seat}`))
  const start = world.clock.now()
  const hasAll = ({ status, shapes }) => status.state === 'SYNCED' && status.hasBoard && shapes.has('board')
  if (!(await world.until(() => guests.every(hasAll), 60_000)))
    throw new Error('Some newcomers did not get the board.')
  const seconds = (world.clock.now() - start) / 1000
  await world.settle()
  return {
    world,
    host,
    guests,
    copies: world.network.sentBy.get('host') / boardBytes,
    /** After the time that one copy takes on the host's line. */
    secondsLate: seconds - boardBytes / HOST_BYTES_PER_SECOND,
  }
}
