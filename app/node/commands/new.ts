import type { Command } from 'commander'
import { LIMITS } from '../../core/board/shape'
import { joinBoard } from '../join-board'
import { boardCommand, perform } from './command'
import { Failure } from './failure'
import { addInputs, readInput } from './input'
import { joinOptionsOf, withMemberOptions } from './member'

/** The app's address, with the slash that makes a path such as /board a folder. */
function baseOf(server: string): string {
  const url = URL.canParse(server) ? new URL(server) : undefined
  if (!url?.protocol.startsWith('http') || url.hash)
    throw new Failure(
      'usage',
      'Give --server an address such as https://board.example.org/, with no #… part.',
    )
  return url.origin + url.pathname.replace(/\/?$/, '/')
}

export const command: Command = withMemberOptions(
  boardCommand('new', {
    timeout: 60,
    examples: [
      'meshboard new --server https://board.example.org/ --title Architecture architecture.mmd',
      "echo 'flowchart LR; Idea --> Board' | meshboard new --server http://localhost:4444/ - | jq -r .edit",
    ],
  })
    .requiredOption('--server <url>', 'the address that people open Meshboard at')
    .option('--title <title>', 'the board’s name'),
)
  .argument('[files...]', 'any files that the app imports, or - for standard input')
  .action((paths: string[], { server, title }: { server: string; title?: string }) =>
    perform(command, async (run) => {
      const base = baseOf(server)
      if (title && title.length > LIMITS.titleLength)
        throw new Failure('usage', `A title can have at most ${LIMITS.titleLength} characters.`)
      const files = await Promise.all(paths.map((path) => readInput(path, run)))
      const options = joinOptionsOf(command, run)
      const { opened, place, waits, leave } = await joinBoard(base, options)
      try {
        if (files.length > 0) await addInputs(files, place, run)
        if (title) opened.board.edit((edit) => edit.setTitle(title))
        await waits.holding(options)
      } finally {
        await leave()
      }
      const links = opened.sharing.links()
      return { json: links, text: JSON.stringify(links) }
    }),
  )
