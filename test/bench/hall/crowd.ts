import { setTimeout as sleep } from 'node:timers/promises'
import { linkTo } from '../../../app/core/access/address'
import { accessFrom } from '../../../app/core/access/keys'
import { Voting } from '../../../app/workshop/voting/voting'
import { HeadlessMember } from '../../support/headless-member'
import { LAN_HOST } from '../../support/server'
import { Guest, MOVING_SHARE, STEP_MILLISECONDS } from './guest'
import { StandIn, type Venue } from './stand-in'

/** Guests take their steps in this many turns, so that they do not all send at once. */
const TURNS = 10
const DOORS = 20

/** The load generator: one whole member who hosts a vote, and stand-ins for the guests. */
export class Crowd {
  readonly guests: Guest[] = []
  readonly host: HeadlessMember
  private venue!: Venue
  private timer?: NodeJS.Timeout

  constructor(private readonly port: number) {
    this.host = new HeadlessMember({ port }, `http://127.0.0.1:${port}/`, 'Host')
  }

  get link(): string {
    return linkTo(this.venue.access.own, `http://${LAN_HOST}:${this.port}/`)
  }

  /** Each guest sets to work on arriving. Gives the longest time from connecting to the welcome. */
  async gather(count: number, seconds: number): Promise<number> {
    const { host, port } = this
    await host.join()
    await host.session.loadRoom()
    const access = accessFrom((await host.opening).stored.access.get().editor!)
    this.venue = { port, access, host, seats: [], channels: new Set(), troubles: [] }
    const voting = new Voting(host.board, host.session.channel, () => ({ x: 0, y: 0 }))
    const round = voting.start({ kind: 'dots', question: 'What should we try?', budget: 3 })
    const guests = Array.from(
      { length: count },
      (_, seat) => new Guest(new StandIn(this.venue, seat), seat, round),
    )
    this.work()
    const opened = performance.now()
    let longest = 0
    // A queue at each door, so that a machine that is too slow takes longer and turns nobody away.
    const doors = Array.from({ length: DOORS }, async (_, door) => {
      for (let seat = door; seat < count; seat += DOORS) {
        await sleep(Math.max(0, opened + (seat / count) * seconds * 1000 - performance.now()))
        const started = performance.now()
        await guests[seat].member.join()
        guests[seat].show({})
        this.guests.push(guests[seat])
        longest = Math.max(longest, performance.now() - started)
      }
    })
    await Promise.all(doors)
    return longest
  }

  /** Gives a function that tells what each guest was sent since, and how much of its rate the generator reached. */
  watch() {
    const totals = () => this.guests.map(({ member: { bytes, cursorsSent } }) => ({ bytes, cursorsSent }))
    const [before, started] = [totals(), performance.now()]
    return () => {
      const [after, elapsed] = [totals(), performance.now() - started]
      const grown = (key: string) => after.map((total, seat) => total[key] - before[seat][key])
      const due = (this.guests.length * MOVING_SHARE * elapsed) / STEP_MILLISECONDS
      return {
        seconds: elapsed / 1000,
        kilobytesPerSecond: Math.max(...grown('bytes')) / elapsed,
        reached: (100 * grown('cursorsSent').reduce((sum, sent) => sum + sent)) / due,
      }
    }
  }

  /** Spares the machine the cursors that only stand-ins would get. What they send stays the same. */
  lookAway(): void {
    for (const { member } of this.guests) member.send({ type: 'look', sight: [999, 999, 999, 999] })
  }

  /** Stops the work, and gives the number of shapes that were made. */
  rest(): number {
    clearInterval(this.timer)
    for (const { member } of this.guests) member.flush()
    if (this.venue.troubles.length > 0) throw new Error(`Guests met trouble: ${this.venue.troubles[0]}`)
    return this.guests.reduce((sum, { member }) => sum + [...member.board.all()].length, 0)
  }

  async leave(): Promise<void> {
    clearInterval(this.timer)
    for (const { member } of this.guests) member.leave()
    await this.host.leave()
  }

  private work(): void {
    const pause = STEP_MILLISECONDS / TURNS
    let [dueAt, turn] = [performance.now(), 0]
    this.timer = setInterval(() => {
      const now = performance.now()
      // Time that is lost beyond one step stays lost, and shows in the rate that was reached.
      for (dueAt = Math.max(dueAt, now - STEP_MILLISECONDS); dueAt < now; dueAt += pause, turn++)
        for (let seat = turn % TURNS; seat < this.guests.length; seat += TURNS)
          this.guests[seat].step(Math.floor(turn / TURNS))
    }, pause)
  }
}
