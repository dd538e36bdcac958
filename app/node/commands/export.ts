import type { Command } from 'commander'
import { joinBoard } from '../join-board'
import { accessIn } from '../links'
import { boardCommand, perform } from './command'
import { joinOptionsOf, LINK_HELP, linkIn, withMemberOptions } from './member'
import { outputOf, withOutputOptions, writeOutput } from './output'

export const command: Command = withMemberOptions(
  withOutputOptions(
    boardCommand('export', {
      timeout: 60,
      examples: [
        "meshboard export 'https://board.example.org/#v…' -o architecture.svg",
        'MESHBOARD_LINK=$(cat link.txt) meshboard export - -o retro.pdf',
        'meshboard export - -o - --format markdown | less',
      ],
    }).requiredOption('-o, --output <file>', 'the file to write, or - for standard output'),
  ).option('--allow-missing-pictures', 'go on without the pictures that nobody online has'),
)
  .argument('<link>', `any link to the board ${LINK_HELP}`)
  .action(
    (
      argument: string,
      { output: path, allowMissingPictures }: { output: string; allowMissingPictures?: true },
    ) =>
      perform(command, async (run) => {
        const link = linkIn(argument)
        // An address without keys would make a new board.
        accessIn(link)
        const output = outputOf(path, command)
        const { opened, place, leave } = await joinBoard(link, {
          ...joinOptionsOf(command, run),
          allowMissingPictures,
        })
        try {
          // A shape that came now could lack its picture.
          opened.sharing.stop()
          return { json: await writeOutput(place, output, run) }
        } finally {
          await leave()
        }
      }),
  )
