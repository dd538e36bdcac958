import { map } from 'nanostores'
import type { Cancel } from '../../../signaling/platform/clock'
import { openLetterbox } from '../teams/letterbox'
import type { Team } from '../teams/team'
import { caughtUp } from '../teams/waiting'
import { idOf, supersedes } from './orders'
import { ScreenBox } from './screen-box'
import { boxAccessOf, ScreenList, type TeamScreen } from './screen-list'
import { noteSighting, sightingOf, type Sighting } from './sightings'

const AT_ONCE = 4
const CLOCK_SLACK_MILLISECONDS = 60_000

export interface ScreenStatus extends Sighting {
  /** Unknown while this device has no connection to the screen's letterbox. */
  readonly presence: 'here' | 'away' | 'unknown'
  readonly lacksBoard?: boolean
}

export const hasObeyed = ({ order }: TeamScreen, { obeyed }: Sighting): boolean =>
  !!order && idOf(order) === obeyed

async function openBox(team: Team, screen: TeamScreen): Promise<ScreenBox | undefined> {
  const access = boxAccessOf(screen)
  return access && new ScreenBox(await openLetterbox(access, team.opened.device.seed, team.options))
}

/** Posts a screen's order if the letterbox lacks it, and notes what the screen has reported. */
function exchange(team: Team, box: ScreenBox, screen: TeamScreen): ScreenStatus {
  const { settings } = team.options.store
  const { id, order } = screen
  const known = sightingOf(settings, id)
  if (box.opened.sharing.status.get().state !== 'SYNCED') return { ...known, presence: 'unknown' }
  const { orders, report, isScreenHere } = box
  const now = team.date()
  // A time that has yet to come is from a wrong clock.
  const reported = report && report.at < now + CLOCK_SLACK_MILLISECONDS ? report.at : 0
  const sighting = {
    at: isScreenHere ? now : Math.max(known.at ?? 0, reported) || undefined,
    obeyed: report?.obeyed ?? known.obeyed,
  }
  noteSighting(settings, id, sighting)
  if (order && !orders.some((posted) => idOf(posted) === idOf(order) || supersedes(id, posted, order))) {
    box.post(order)
    box.opened.sharing.markShared()
  }
  return { ...sighting, presence: isScreenHere ? 'here' : 'away', lacksBoard: report?.lacksBoard }
}

function dropTold(team: Team, list: ScreenList): void {
  for (const screen of team.canEdit ? list.all() : [])
    if (screen.isRemoved && hasObeyed(screen, sightingOf(team.options.store.settings, screen.id)))
      list.drop(screen.id)
}

async function deliver(team: Team, screen: TeamScreen): Promise<void> {
  const box = await openBox(team, screen)
  if (!box) return
  try {
    box.opened.sharing.start()
    if (!(await caughtUp(box.opened, team.clock))) return
    exchange(team, box, screen)
    await caughtUp(box.opened, team.clock)
    // A screen that is on may have answered by now.
    exchange(team, box, screen)
  } finally {
    await box.opened.close()
  }
}

/** Has any member, a viewer too, post each order that its screen is not known to have. The server holds it from then. */
export async function deliverOrders(team: Team): Promise<void> {
  const list = new ScreenList(team)
  const { settings } = team.options.store
  const due = team.isHere
    ? list.all().filter((screen) => !hasObeyed(screen, sightingOf(settings, screen.id)))
    : []
  async function work(): Promise<void> {
    for (let screen; (screen = due.shift());) await deliver(team, screen)
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work))
  dropTold(team, list)
}

/** Stays in each screen's letterbox for as long as someone looks at the team's screens. */
export class ScreenWatch {
  readonly statuses = map<Record<string, ScreenStatus | undefined>>()
  private readonly list: ScreenList
  private readonly boxes = new Map<string, Promise<ScreenBox | undefined>>()
  private readonly stopListening: Cancel
  private screens = new Map<string, TeamScreen>()

  constructor(private readonly team: Team) {
    this.list = new ScreenList(team)
    this.stopListening = team.revision.subscribe(() => this.follow(team.isHere ? this.list.all() : []))
  }

  stop(): void {
    this.stopListening()
    this.follow([])
  }

  private follow(screens: readonly TeamScreen[]): void {
    this.screens = new Map(screens.map((screen) => [screen.id, screen]))
    for (const [id, opening] of this.boxes) {
      if (this.screens.has(id)) continue
      this.boxes.delete(id)
      opening.then((box) => box?.opened.close()).catch(this.team.options.onError)
    }
    for (const screen of screens) {
      if (!this.boxes.has(screen.id)) this.boxes.set(screen.id, this.enter(screen))
      this.look(screen.id)
    }
  }

  private async enter(screen: TeamScreen): Promise<ScreenBox | undefined> {
    const box = await openBox(this.team, screen)
    const look = (): void => this.look(screen.id)
    box?.opened.stored.doc.on('update', look)
    box?.opened.sharing.status.listen(look)
    box?.opened.sharing.start()
    return box
  }

  /** It waits a turn, since it may write in the document whose change it has just heard of. */
  private look(id: string): void {
    const { team } = this
    const take = (box?: ScreenBox): void => {
      const screen = this.screens.get(id)
      if (!box || !screen) return
      // A screen that has just left was here until now.
      if (
        this.statuses.get()[id]?.presence === 'here' &&
        box.opened.sharing.status.get().state === 'SYNCED'
      ) {
        const { settings } = team.options.store
        noteSighting(settings, id, { ...sightingOf(settings, id), at: team.date() })
      }
      this.statuses.setKey(id, exchange(team, box, screen))
      if (screen.isRemoved) dropTold(team, this.list)
    }
    this.boxes.get(id)?.then(take).catch(team.options.onError)
  }
}
