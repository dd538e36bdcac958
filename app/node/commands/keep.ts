import type { Command } from 'commander'
import { BoardError } from '../board-error'
import type { FolderOptions } from '../keep/board-file'
import { Keeper, type Kept } from '../keep/keeper'
import { boardCommand, perform, type Run } from './command'
import { fileFailure } from './failure'
import { LINK_HELP, linkIn, withMemberOptions, type MemberOptions } from './member'
import { tell } from './terminal'

const ONCE_SECONDS = 600

interface KeepOptions extends MemberOptions {
  readonly dir: string
  readonly svg?: true
  readonly once?: true
}

const draw: FolderOptions['draw'] = async (unpacked) => (await import('../keep/draw-svg')).drawSvg(unpacked)

/** Says once of each board that it is safe, or that its link no longer works. */
function reporter(): (boards: readonly Kept[]) => void {
  const told = new Set<string>()
  return (boards) => {
    for (const { id, file, state } of boards) {
      if (state === 'waiting' || told.has(id + state)) continue
      told.add(id + state)
      if (state === 'reset') tell(`${file ?? 'A board'}: ${new BoardError('reset').message}`)
      else if (file) tell(`Keeping ${file}`)
    }
  }
}

async function keep(keeper: Keeper, isOnce: boolean, run: Run): Promise<Kept[]> {
  const report = reporter()
  for (;;) {
    const boards = await keeper.next({ attends: !isOnce })
    const kept = boards.filter(({ state }) => state === 'kept').length
    const isDone = isOnce && boards.every(({ state }) => state !== 'waiting')
    if (!isOnce) report(boards)
    run.step(`${kept} of ${boards.length} kept`)
    if (!isDone && !run.signal.aborted) continue
    if (!isOnce || kept === boards.length) return boards
    throw isDone || run.signal.reason.name === 'TimeoutError' ? keeper.shortfall() : run.signal.reason
  }
}

export const command: Command = withMemberOptions(
  boardCommand('keep', {
    timeout: 0,
    examples: [
      "meshboard keep 'https://board.example.org/#tv…' --dir /var/lib/meshboard-keep",
      'MESHBOARD_LINK=$(cat links.txt) meshboard keep - --dir backups --svg',
      'meshboard keep - --dir backups --once',
    ],
  })
    .requiredOption('--dir <folder>', 'where the backup files go; they hold the boards’ keys')
    .option('--svg', 'write an SVG beside each backup file')
    .option('--once', `end when every file is up to date, or fail after ${ONCE_SECONDS} s`),
  'Keeper',
)
  .argument('<links...>', `any link to a board or a team ${LINK_HELP}`)
  .action((given: string[], { dir: folder, svg, once, name, accessCode }: KeepOptions) => {
    if (once && command.getOptionValueSource('timeout') === 'default')
      command.setOptionValue('timeout', ONCE_SECONDS)
    return perform(command, async (run) => {
      const links = given.flatMap((argument) => linkIn(argument).split(/\s+/))
      run.step('Reading the backup files')
      const keeper = await Keeper.start(links, {
        folder,
        name,
        accessCode,
        draw: svg && draw,
        warn: tell,
      }).catch((error: unknown) => {
        throw error instanceof BoardError ? error : fileFailure(`${folder} cannot be used`, error)
      })
      const boards = await keep(keeper, !!once, run).finally(() => keeper.stop())
      return {
        json: { boards: boards.map(({ title, file = null, state }) => ({ title, file, state })) },
        text:
          once &&
          boards
            .flatMap(({ file }) => file ?? [])
            .sort()
            .join('\n'),
      }
    })
  })
