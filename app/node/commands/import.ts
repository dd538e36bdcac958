import type { Command } from 'commander'
import { BoardError } from '../board-error'
import { joinBoard } from '../join-board'
import { accessIn } from '../links'
import { boardCommand, perform } from './command'
import { addInputs, readInput } from './input'
import { joinOptionsOf, LINK_HELP, linkIn, withMemberOptions } from './member'

const TAKING_BACK_MILLISECONDS = 3000

export const command: Command = withMemberOptions(
  boardCommand('import', {
    timeout: 60,
    examples: [
      "meshboard import 'https://board.example.org/#e…' plan.excalidraw photo.jpg",
      "echo 'flowchart LR; Idea --> Board' | MESHBOARD_LINK=$(cat link.txt) meshboard import - -",
    ],
  }),
)
  .argument('<link>', `an edit link ${LINK_HELP}`)
  .argument('<files...>', 'any files that the app imports, or - for standard input')
  .action((argument: string, paths: string[]) =>
    perform(command, async (run) => {
      const link = linkIn(argument)
      if (!accessIn(link).editor) throw new BoardError('view-only')
      const files = await Promise.all(paths.map((path) => readInput(path, run)))
      const options = { ...joinOptionsOf(command, run), allowMissingPictures: true }
      const { place, waits, leave } = await joinBoard(link, options)
      try {
        const { ids } = await addInputs(files, place, run).catch(async (error: unknown) => {
          // An import that is cut short is taken back, which those who have a part of it need to hear.
          await waits.handover({ signal: AbortSignal.timeout(TAKING_BACK_MILLISECONDS) }).catch(() => {})
          throw error
        })
        await waits.handover(options)
        return {
          json: { shapes: ids.length, ids },
          text: `Added ${ids.length} shape${ids.length === 1 ? '' : 's'}.`,
        }
      } finally {
        await leave()
      }
    }),
  )
