import type { Row, Suite } from '../suite'
import { MEMBERS_PER_ROOM, newCrowd, type Person } from './crowd'
import { startBare, startMeshboard } from './subjects'

const STALL_MILLISECONDS = 60_000

/** Each room takes turns: the next change is sent when the last has reached everyone else. */
function takeTurns(room: Person[], changes: number, isBare: boolean): Promise<void> {
  // The bare server's echo to the sender stands for Meshboard's acknowledgement, which is not waited for.
  const copies = room.length - (isBare ? 0 : 1)
  let [sent, arrived] = [0, 0]
  return new Promise((resolve) => {
    const next = () => (sent < changes ? room[sent++ % room.length]!.publish() : resolve())
    for (const person of room) person.onEnvelope = () => void (++arrived % copies === 0 && next())
    next()
  })
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  let timer
  const stall = new Promise(
    (_, reject) =>
      (timer = setTimeout(reject, STALL_MILLISECONDS, new Error('Some messages never arrived.'))),
  )
  await Promise.race([work(), stall]).finally(() => clearTimeout(timer))
  return (performance.now() - start) / 1000
}

async function trial(crowd: Person[][], changesPerRoom: number, isBare: boolean) {
  const server = await (isBare ? startBare() : startMeshboard())
  const people = crowd.flat()
  const connect = (group: Person[]) => Promise.all(group.map((person) => person.connect(server.port, isBare)))
  try {
    const empty = server.memory().resident
    for (let from = 0; from < people.length; from += 250) await connect(people.slice(from, from + 250))
    const kilobytesEach = ((server.memory().resident - empty) * 1000) / people.length

    const changes = crowd.length * changesPerRoom
    const before = server.cpuSeconds()
    const seconds = await timed(() =>
      Promise.all(crowd.map((room) => takeTurns(room, changesPerRoom, isBare))),
    )
    const cpu = server.cpuSeconds() - before

    const returning = crowd.slice(0, crowd.length / 5).flat()
    await Promise.all(returning.map((person) => person.drop()))
    const reconnect = await timed(() => connect(returning))
    if (!people.every(({ isConnected }) => isConnected)) throw new Error('The server closed a connection.')
    return {
      peak: server.memory().peak,
      kilobytesEach,
      rate: changes / seconds,
      microseconds: (cpu * 1e6) / changes,
      reconnect,
    }
  } finally {
    await server.stop()
    await Promise.all(people.map((person) => person.drop()))
  }
}
type Trial = Awaited<ReturnType<typeof trial>>

export const suite: Suite = {
  title: 'One server process',
  async measure({ runs, isSmoke, progress }) {
    const [rooms, changesPerRoom] = isSmoke ? [10, 5] : [1000, 30]
    const crowd = newCrowd(rooms)
    const [ours, bare]: Trial[][] = [[], []]
    for (let run = 1; run <= runs; run++) {
      progress(`server, run ${run} of ${runs}`)
      ours.push(await trial(crowd, changesPerRoom, false))
      bare.push(await trial(crowd, changesPerRoom, true))
    }
    const row = (
      work: string,
      unit: string,
      figure: keyof Trial,
      ...targets: NonNullable<Row['targets']>
    ): Row => ({
      work,
      unit,
      meshboard: ours.map((each) => each[figure]),
      peers: { 'bare ws': bare.map((each) => each[figure]) },
      targets,
    })
    const [channels, spaces, returning] = [rooms * MEMBERS_PER_ROOM, rooms, rooms].map((count) =>
      count.toLocaleString('en'),
    )
    return [
      row(`Peak memory, ${channels} channels in ${spaces} rooms`, 'MB', 'peak', { atMost: 300 }),
      row('Memory for each channel', 'kB', 'kilobytesEach'),
      row('Changes relayed to four others', 'per second', 'rate', { atLeastShare: 0.7 }),
      row('Server CPU for each such change', 'µs', 'microseconds'),
      row(`${returning} reconnects at once`, 's', 'reconnect', { atMost: 10 }),
    ]
  },
}
