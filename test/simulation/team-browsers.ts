import { atom } from 'nanostores'
import { accessFrom } from '../../app/core/access/keys'
import { readFragment } from '../../app/core/access/link'
import { listBoards } from '../../app/core/storage/library/library'
import { joinTeam, makeTeam } from '../../app/core/teams/joining'
import { makeBoardIn } from '../../app/core/teams/moves'
import { OpenTeams } from '../../app/core/teams/open-teams'
import { resetTeam } from '../../app/core/teams/removal'
import { BASE, Browser, worldWith } from './browsers'
import { NOTE } from './meaning/agreement'

/** A browser whose tab can show Home, and so keep its teams open. */
export class TeamBrowser extends Browser {
  home = null

  get options() {
    const openSocket = (room, events) => this.world.network.openSocket(this.name, this.machine, room, events)
    const profile = atom({ name: this.name, color: 'blue' })
    return { ...this.ports, base: BASE, network: { openLink: null, openSocket }, profile, isUnattended: true }
  }

  get team() {
    return this.teamOf('team')
  }

  get subject() {
    return (this.knownSubject ??= this.home.teams.get()[0].opened.device.subject)
  }

  protected get shown() {
    return [...super.shown, ...(this.home?.teams.get() ?? []).map(({ opened }) => opened)]
  }

  teamOf(kind) {
    return this.home.teams.get().findLast((team) => team.kind === kind)
  }

  /** Lets simulated time pass while something is under way. */
  async finish(work) {
    let isDone = false
    work.catch(() => {}).then(() => (isDone = true))
    if (!(await this.world.until(() => isDone, 60_000, 50))) throw new Error(`${this.name} is still at it`)
    return work
  }

  async goHome(wait = 2000) {
    await this.close()
    if (!this.home) {
      this.home = new OpenTeams(this.options)
      this.home.teams.listen(() => this.tellVisits())
    }
    await this.finish(this.home.refresh())
    this.start()
    await this.world.pass(wait)
  }

  async leaveHome() {
    if (this.home) await this.finish(this.home.stop())
    this.home = null
    this.tellVisits()
  }

  async quit() {
    await this.leaveHome()
    await super.quit()
  }

  async makeTeam(kind = 'team') {
    await makeTeam(kind, kind === 'team' ? 'Design' : '', this.options)
    await this.goHome()
  }

  async join(grant) {
    await joinTeam(this.store, accessFrom(grant))
    await this.goHome()
  }

  /** Gives the board's first keys, as far as its address shows them. */
  async makeBoard(text) {
    const access = accessFrom(readFragment((await makeBoardIn(this.team)).slice(1)))
    if (text) await this.write(access, text)
    return access
  }

  async write(access, text, { isConnected = true } = {}) {
    const { board } = await this.open(await this.currentOf(access), { isConnected })
    await this.world.pass(300)
    board.edit((edit) => edit.add([{ ...NOTE, text }]))
    await this.world.pass(isConnected ? 3000 : 0)
    await this.close()
  }

  /** The keys that this device now has for a board. */
  async currentOf(access) {
    const { fragment, successor } = await this.recordOf(access)
    const current = accessFrom(readFragment(successor ?? fragment))
    return successor && (await this.recordOf(current)) ? this.currentOf(current) : current
  }

  async textsOf(access) {
    const { board } = await this.read(access)
    return board
      .all()
      .map(({ text }) => text)
      .sort()
  }

  async boards() {
    return (await listBoards(this.store)).filter(({ binnedAt }) => binnedAt === null)
  }

  confirmAll() {
    for (const member of this.team.roster.members()) this.team.roster.confirm(member)
  }

  /** As the dialog does unless it is told otherwise: only those who are confirmed stay. */
  remove(other, team = this.team) {
    const kept = team.roster.members().filter(({ isConfirmed }) => isConfirmed)
    return this.finish(resetTeam(team, kept, [other.subject]))
  }
}

export const teamWorld = (names, { settings = { lingerMinutes: 20160 }, seed = 1 } = {}) =>
  worldWith(names, settings, seed, TeamBrowser)

export function restart(world) {
  world.stopServer('crash')
  world.startServer()
}
