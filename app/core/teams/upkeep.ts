import * as v from 'valibot'
import { Alarm, type Cancel } from '../../../signaling/platform/clock'
import { deliverOrders } from '../screens/delivery'
import { ScreenList } from '../screens/screen-list'
import { collectCards, postCard } from './letterbox'
import { offerOwnBoards, sharesAllWith } from './own-devices'
import { allRecords } from './records'
import { renewBoards } from './renewal'
import { reportBoards } from './report'
import { Card } from './roster'
import { stockLibrary } from './stock'
import type { Team } from './team'

const SETTLE_MILLISECONDS = 50
const ROUND_MILLISECONDS = 60_000

/** Brings the library and a team's list into line with each other. It needs no network. */
export async function tend(team: Team, onChange = (): void => {}): Promise<void> {
  const { store } = team.options
  await team.inTurn(async () => {
    if (team.isHere) await stockLibrary(team, onChange)
    if (!team.canEdit) return
    team.keys.publish()
    await reportBoards(team, await allRecords(store))
    if (team.canEdit) new ScreenList(team).issueOrders()
  })
  if (
    team.canEdit &&
    sharesAllWith(store, team.record) &&
    (await offerOwnBoards(team, await allRecords(store)))
  )
    onChange()
}

/** Says that this person has been here today, or is leaving. Resolves when a viewer's card has been posted. */
export async function signIn(team: Team, isLeaving = false): Promise<void> {
  const card = team.isHere && team.roster.dueCard(team.options.profile.get(), team.date(), isLeaving)
  if (!card) return
  if (team.canEdit) return team.roster.enter(card)
  team.opened.sharing.shareRoomState(() => card)
  await postCard(team, card)
}

/** Has an editor enter the cards of the viewers who are here now. */
function meetViewers(team: Team): void {
  for (const { roomState } of team.canEdit ? team.opened.sharing.companions.get() : []) {
    const card = v.safeParse(Card, roomState)
    if (card.success) team.roster.enter(card.output)
  }
}

/** Runs a job, and once more if it is asked for meanwhile. */
function oneAtATime(job: () => Promise<unknown>, onError: (error: unknown) => void): Job {
  let running: Promise<void> | undefined
  let isDue = false
  async function work(): Promise<void> {
    while (isDue) {
      isDue = false
      await job().catch(onError)
    }
    running = undefined
  }
  return {
    run() {
      isDue = true
      running ??= work()
    },
    done: async () => running,
  }
}

interface Job {
  run(): void
  done(): Promise<void>
}

/** Looks after a team for as long as someone has it open. */
export class Upkeep {
  private readonly tending: Job
  private readonly greeting: Job
  private readonly renewing: Job
  private readonly delivering: Job
  private readonly soon: Alarm
  private readonly cleanups: Cancel[]
  private isStopped = false
  /** The room that the latest round was made in, while its connection lasts. */
  private roundIn = ''
  /** The serials of the screens' orders when they were last delivered. */
  private delivered = ''

  constructor(
    readonly team: Team,
    onChange: () => void,
  ) {
    const { opened, options, clock } = team
    const job = (work: () => Promise<unknown>): Job =>
      oneAtATime(async () => this.isStopped || work(), options.onError)
    this.tending = job(() => tend(team, onChange))
    this.greeting = job(async () => {
      await signIn(team)
      if (team.canEdit && team.kind === 'team') await collectCards(team)
    })
    this.renewing = job(async () => {
      await this.tending.done()
      await renewBoards(team, () => !this.isStopped)
      onChange()
    })
    this.delivering = job(() => deliverOrders(team))
    const screens = new ScreenList(team)
    const round = new Alarm(clock, () => {
      this.roundIn = ''
      this.nudge()
    })
    this.soon = new Alarm(clock, () => {
      this.tending.run()
      const room = team.isHere && opened.sharing.status.get().state === 'SYNCED' ? team.access.room : ''
      const serials = screens
        .all()
        .map(({ order }) => order?.serial)
        .join()
      if (room && (room !== this.roundIn || serials !== this.delivered)) {
        this.delivered = serials
        this.delivering.run()
      }
      if (room && room !== this.roundIn) {
        this.greeting.run()
        if (team.access.owner) this.renewing.run()
        round.set(ROUND_MILLISECONDS)
      }
      this.roundIn = room
    })
    this.cleanups = [
      team.revision.subscribe(this.nudge),
      opened.sharing.status.listen((now, before) => {
        if (now.state !== before?.state || now.hasBoard !== before.hasBoard) this.nudge()
      }),
      opened.sharing.companions.listen(() => meetViewers(team)),
      options.profile.listen(() => this.greeting.run()),
      () => round.clear(),
    ]
    opened.sharing.start()
  }

  /** Call when the library has changed. */
  readonly nudge = (): void => {
    if (!this.isStopped) this.soon.ensure(SETTLE_MILLISECONDS)
  }

  /** Resolves when the library will be touched no more. The team stays open. */
  async stop(): Promise<void> {
    this.isStopped = true
    this.soon.clear()
    for (const cleanup of this.cleanups) cleanup()
    await Promise.all([this.tending.done(), this.renewing.done()])
  }
}
