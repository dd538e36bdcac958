import { setTimeout as sleep } from 'node:timers/promises'
import { loadFastSignatures } from '../../../signaling/protocol/signature'
import { HeadlessMember } from '../../support/headless-member'
import { POINTER_MILLISECONDS, Pupil } from './pupil'

// A process full of members without a screen. It answers each [name, argument] that it is sent.

await loadFastSignatures()

let members: HeadlessMember[] = []
const pupils: Pupil[] = []
const hands = setInterval(() => pupils.forEach((pupil) => pupil.move(Date.now())), POINTER_MILLISECONDS)

const ORDERS = {
  async gather({ port, link, count }) {
    members = Array.from({ length: count }, (_, seat) => new HeadlessMember({ port }, link, `Pupil ${seat}`))
    await Promise.all(members.map(({ opening }) => opening))
  },
  /** Each starts to work as soon as it has the board. */
  async join(milliseconds: number) {
    await Promise.all(
      members.map(async (member, seat) => {
        await sleep(((seat + 1) / members.length) * milliseconds)
        pupils.push(new Pupil(await member.join(), seat))
      }),
    )
  },
  busyMilliseconds: () => (process.cpuUsage().user + process.cpuUsage().system) / 1000,
  rest() {
    clearInterval(hands)
    return pupils.flatMap(({ made }) => [...made])
  },
  digests: () => members.map(({ session }) => session.digest()),
  lastArrivals: (ids: string[]) =>
    ids.map((id) => Math.max(...pupils.map(({ arrived }) => arrived.get(id) ?? 0))),
}

process.on('message', async ([name, argument]) => process.send!([await ORDERS[name](argument)]))
process.on('disconnect', () => process.exit())
process.send!([])
