import { resolve } from 'node:path'
import type { Command } from 'commander'
import * as Y from 'yjs'
import { blobHashOf } from '../../core/access/blob-hash'
import { Board } from '../../core/board/board'
import type { Pictures } from '../../core/files/drawing'
import { measureText } from '../files/measure'
import { boardCommand, perform } from './command'
import { Failure } from './failure'
import { addInputs, readInput } from './input'
import { outputOf, withOutputOptions, writeOutput } from './output'

function picturesInMemory(): Pictures {
  const pictures = new Map<string, Blob>()
  return {
    async put(picture) {
      const hash = blobHashOf(new Uint8Array(await picture.arrayBuffer()))
      pictures.set(hash, picture)
      return hash
    },
    get: async (hash) => pictures.get(hash),
  }
}

export const command: Command = withOutputOptions(
  boardCommand('convert', {
    timeout: 300,
    examples: [
      'meshboard convert plan.excalidraw plan.svg',
      'meshboard convert network.drawio network.png --scale 1 --theme dark',
      'meshboard convert retro.meshboard - --format markdown',
      "echo 'flowchart LR; Idea --> Board' | meshboard convert - flow.pdf",
    ],
  }),
)
  .argument('<in>', 'any file that the app imports, or - for standard input')
  .argument('<out>', 'the file to write, or - for standard output')
  .action((from: string, to: string) =>
    perform(command, async (run) => {
      const output = outputOf(to, command)
      if (from !== '-' && resolve(from) === resolve(to))
        throw new Failure('usage', 'The output would replace the input. Give it another name.')
      const file = await readInput(from, run)
      const place = { board: new Board(new Y.Doc(), { measure: measureText }), ...picturesInMemory() }
      const { ids } = await addInputs([file], place, run)
      return { json: { ...(await writeOutput(place, output, run)), shapes: ids.length } }
    }),
  )
