import { atom } from 'nanostores'
import { makeTeam } from '../../app/core/teams/joining'
import { makeBoardIn } from '../../app/core/teams/moves'
import { OpenTeams } from '../../app/core/teams/open-teams'
import { resetTeam } from '../../app/core/teams/removal'
import { renewBoards } from '../../app/core/teams/renewal'
import { openByFragment } from '../../app/core/teams/team'
import { nodePorts } from '../../app/node/ports'

/** A device in Node that has made a team and keeps it open, as a browser on Home does. */
export class TeamOwner {
  private readonly options
  private readonly open

  constructor(base: string) {
    this.options = { ...nodePorts(base), base, profile: atom({ name: 'Owner', color: 'blue' }) }
    this.open = new OpenTeams(this.options)
  }

  get team() {
    return this.open.teams.get()[0]!
  }

  async start(): Promise<this> {
    await makeTeam('team', 'Design', this.options)
    await this.open.refresh()
    return this
  }

  /** Resolves with the board's address once the server holds both it and the list. */
  async makeBoard(title: string, ...texts: string[]): Promise<string> {
    const fragment = (await makeBoardIn(this.team)).slice(1)
    await this.write(fragment, title, texts)
    await this.team.opened.sharing.share()
    return fragment
  }

  /** Follows any resets since the address was given. */
  async write(fragment: string, title: string, texts: readonly string[]): Promise<void> {
    const { board, sharing, close } = await openByFragment(fragment, this.options)
    const note = { type: 'note', y: 0, width: 200, height: 200 } as const
    board.edit((edit) => {
      edit.setTitle(title)
      edit.add(texts.map((text, index) => ({ ...note, x: index * 220, text })))
    })
    sharing.start()
    await sharing.share().finally(close)
  }

  /** Gives the team and its boards new links, and keeps every member. */
  async resetLinks(): Promise<void> {
    await resetTeam(this.team, this.team.roster.members())
    await renewBoards(this.team, () => true)
    await this.team.opened.sharing.share()
  }

  stop(): Promise<void> {
    return this.open.stop()
  }
}
