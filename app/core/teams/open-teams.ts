import { atom } from 'nanostores'
import { accessFrom } from '../access/keys'
import { kindOfLink, readFragment } from '../access/link'
import type { BoardRecord } from '../storage/library/library'
import { dropTeam } from './joining'
import { allRecords } from './records'
import { openByFragment, Team, type TeamOptions } from './team'
import { Upkeep } from './upkeep'

/** The teams among a device's records. Of a team that has moved on to another copy, only that copy counts. */
export function teamsAmong(records: readonly BoardRecord[]): BoardRecord[] {
  const hasHeir = ({ successor }: BoardRecord): boolean => {
    const room = successor && accessFrom(readFragment(successor)).room
    return !!room && records.some(({ rooms }) => rooms.includes(room))
  }
  return records.filter((record) => kindOfLink(record.fragment) && !hasHeir(record))
}

/** Keeps all of a device's teams open, connected and looked after. */
export class OpenTeams {
  readonly teams = atom<readonly Team[]>([])
  private readonly open = new Set<Upkeep>()
  private refreshing: Promise<unknown> = Promise.resolve()
  private isStopped = false

  constructor(
    private readonly options: TeamOptions,
    /** Hears that the library has changed. */
    private readonly onChange: () => void = () => {},
  ) {}

  /** Opens the teams that have come and closes those that have gone. Call it when the library has changed. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      const records = this.isStopped ? [] : teamsAmong(await allRecords(this.options.store))
      for (const upkeep of this.open) {
        const { opened, record } = upkeep.team
        const stored = records.find(({ id }) => id === record.id)
        if (stored && stored.binnedAt === null && !opened.stored.isSuperseded.get()) upkeep.nudge()
        else {
          await this.end(upkeep)
          // It was left on another of this person's devices.
          await (stored?.binnedAt ? dropTeam(upkeep.team) : opened.close())
        }
      }
      for (const { id, fragment, binnedAt } of records)
        if (binnedAt === null && ![...this.open].some(({ team }) => team.record.id === id))
          await this.begin(fragment)
      this.publish()
    })
  }

  leave(team: Team): Promise<void> {
    return this.inTurn(async () => {
      const upkeep = [...this.open].find((one) => one.team === team)
      if (!upkeep) return
      await this.end(upkeep)
      this.publish()
      await dropTeam(team)
      this.changed()
    })
  }

  stop(): Promise<void> {
    this.isStopped = true
    return this.refresh()
  }

  private async begin(fragment: string): Promise<void> {
    const onStartedOver = (): void => this.changed()
    const team = new Team(await openByFragment(fragment, { ...this.options, onStartedOver }), this.options)
    this.open.add(new Upkeep(team, this.changed))
  }

  private end(upkeep: Upkeep): Promise<void> {
    this.open.delete(upkeep)
    return upkeep.stop()
  }

  private publish(): void {
    const [now, before] = [Array.from(this.open, ({ team }) => team), this.teams.get()]
    if (now.length !== before.length || now.some((team, index) => team !== before[index])) this.teams.set(now)
  }

  /** One team's work can bring another team, or be news to it. */
  private readonly changed = (): void => {
    this.onChange()
    this.refresh().catch(this.options.onError)
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.refreshing.then(work)
    this.refreshing = result.catch(() => {})
    return result
  }
}
