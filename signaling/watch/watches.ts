import type { Socket } from '../gateway/ports'
import { RATES } from '../guard/limits'
import { Alarm, type Clock } from '../platform/clock'
import { PROTOCOL_VERSION } from '../protocol/limits'
import { PLACES, WATCH_LIMITS, type Call, type Place, type Report } from '../protocol/watch'
import { Watcher } from './watcher'

/** Changes within this time share one message to each watcher. */
const TICK_MILLISECONDS = 20
/** About 10 MB. Forgetting a mark costs the next watcher one visit. */
const MAX_LATEST = 100_000
/** Visits may use half of an address's arrivals. The rest are for the boards that people open. */
const PAUSE_PER_WATCHER = 2000 / RATES.arrivalsPerAddress.perSecond

interface Standing {
  readonly mark: string
  readonly place: Place
  /** The call that this watcher has, which is not sent again. */
  told?: string
}

/** Each different standing once, the most urgent first. */
function distinct(standings: Iterable<Standing>): Call['others'] {
  const byName = new Map(Array.from(standings, ({ mark, place }) => [mark + place, { mark, place }]))
  return [...byName.values()]
    .sort((a, b) => PLACES.indexOf(a.place) - PLACES.indexOf(b.place))
    .slice(0, WATCH_LIMITS.othersPerCall + PLACES.length)
}

/** Tells browsers which of their boards are worth a visit. It knows boards only by tag, and nothing of rooms. */
export class Watches {
  private readonly byTag = new Map<string, Map<Watcher, Standing>>()
  /** The oldest first. */
  private readonly latest = new Map<string, string>()
  private readonly changed = new Set<string>()
  private readonly countByAddress = new Map<string, number>()
  private readonly tick: Alarm
  readonly watchers = new Set<Watcher>()

  constructor(
    private readonly clock: Clock,
    private readonly hasRelay: boolean,
  ) {
    this.tick = new Alarm(clock, () => this.sendCalls())
  }

  /** `address` is missing where no limit applies to it. */
  connect(socket: Socket, { address, process }: { address?: string; process?: string } = {}): Watcher {
    const pause = (): number => (this.countByAddress.get(address ?? '') ?? 0) * PAUSE_PER_WATCHER
    const watcher: Watcher = new Watcher(socket, this.clock, {
      report: (report) => this.report(watcher, report),
      forget: (tag) => this.forget(watcher, tag),
      pause,
      closed: () => this.watchers.delete(watcher) && this.count(address, -1),
    })
    this.watchers.add(watcher)
    this.count(address, 1)
    watcher.send({
      type: 'hello',
      version: PROTOCOL_VERSION,
      process,
      hasRelay: this.hasRelay,
      pause: pause(),
    })
    return watcher
  }

  shutDown(): void {
    for (const watcher of this.watchers) watcher.close()
    this.tick.clear()
  }

  private count(address: string | undefined, step: number): void {
    if (!address) return
    const count = (this.countByAddress.get(address) ?? 0) + step
    if (count > 0) this.countByAddress.set(address, count)
    else this.countByAddress.delete(address)
  }

  private report(watcher: Watcher, [tag, mark, place, isLatest]: Report): void {
    const standings = this.byTag.get(tag) ?? new Map<Watcher, Standing>()
    this.byTag.set(tag, standings.set(watcher, { mark, place }))
    if (isLatest) this.remember(tag, mark)
    this.noteChange(tag)
  }

  private remember(tag: string, mark: string): void {
    this.latest.delete(tag)
    this.latest.set(tag, mark)
    if (this.latest.size <= MAX_LATEST) return
    // Many at a time, since a Map is slow to find its first key after each deletion.
    for (const oldest of this.latest.keys()) {
      if (this.latest.size <= MAX_LATEST * 0.9) break
      this.latest.delete(oldest)
    }
  }

  private forget(watcher: Watcher, tag: string): void {
    const standings = this.byTag.get(tag)
    standings?.delete(watcher)
    if (standings?.size === 0) this.byTag.delete(tag)
    else this.noteChange(tag)
  }

  private noteChange(tag: string): void {
    this.changed.add(tag)
    this.tick.ensure(TICK_MILLISECONDS)
  }

  private sendCalls(): void {
    const due = new Map<Watcher, Call[]>()
    for (const tag of this.changed) {
      const standings = this.byTag.get(tag) ?? new Map<Watcher, Standing>()
      const [all, latest] = [distinct(standings.values()), this.latest.get(tag) ?? null]
      const isInUse = [...standings.values()].some(({ place }) => place === 'present')
      for (const [watcher, standing] of standings) {
        // Those in the room hear of changes there.
        if (standing.place === 'present') continue
        const others = all.filter(({ mark }) => mark !== standing.mark).slice(0, WATCH_LIMITS.othersPerCall)
        const told = [latest, isInUse, ...others.map(({ mark, place }) => mark + place)].join()
        if (told === standing.told) continue
        standing.told = told
        const calls = due.get(watcher) ?? []
        calls.push({ tag, latest, others, ...(isInUse && { isInUse }) })
        due.set(watcher, calls)
      }
    }
    this.changed.clear()
    for (const [watcher, calls] of due) watcher.send({ type: 'calls', calls })
  }
}
