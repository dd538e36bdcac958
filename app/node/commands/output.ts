import { realpath, stat, writeFile } from 'node:fs/promises'
import { extname } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import { DEFAULT_LOOK, FORMATS, type ExportLook, type Format } from '../../core/files/export/request'
import { wordNotices } from '../../core/files/notices'
import { exportBoard, type Source } from '../files/export-board'
import { writeAtomically } from '../write-atomically'
import type { Run } from './command'
import { Failure, fileFailure } from './failure'
import { writeTo } from './terminal'

/** Where a board is to be written, and how. */
export interface Output {
  /** `-` is standard output. */
  readonly path: string
  readonly format: Format
  readonly look: ExportLook
}

const NAMES = Object.keys(FORMATS) as Format[]
const MAX_SCALE = 16

function scale(value: string): number {
  if (Number(value) > 0 && Number(value) <= MAX_SCALE) return Number(value)
  throw new InvalidArgumentError(`Give a number above 0 and up to ${MAX_SCALE}.`)
}

/** Adds the choices that the app's export dialog has. */
export function withOutputOptions(command: Command): Command {
  return command
    .addOption(new Option('--format <name>', 'what to write (default: by the extension)').choices(NAMES))
    .option('--scale <number>', 'a PNG’s pixels for each unit of the board', scale, DEFAULT_LOOK.scale)
    .addOption(
      new Option('--theme <name>', 'a picture’s colours').choices(['light', 'dark']).default('light'),
    )
    .option('--transparent', 'leave out a picture’s background')
    .option('--editable', 'put the shapes into an SVG or a PNG, so that it can be imported again')
}

/** Call it before any work, so that a mistake is told at once. */
export function outputOf(path: string, command: Command): Output {
  const {
    format: named,
    json,
    ...look
  } = command.opts<Partial<ExportLook> & { format?: Format; json?: true }>()
  const extension = extname(path).slice(1).toLowerCase()
  const format = named ?? NAMES.find((name) => extension === name || extension === FORMATS[name].extension)
  if (!format) {
    const extensions = NAMES.map((name) => `.${FORMATS[name].extension}`).join(', ')
    const advice = path === '-' ? 'Give --format' : `End its name in one of ${extensions}, or give --format`
    throw new Failure('usage', `The format of the output is not known. ${advice}.`)
  }
  if (path === '-' && json)
    throw new Failure('usage', 'The file and --json cannot both go to standard output.')
  if (path === '-' && process.stdout.isTTY && ['png', 'pdf', 'meshboard'].includes(format))
    throw new Failure('usage', 'This format is not text. Send it to a file or a pipe.')
  // A script's output must not depend on the region of the machine that it runs on.
  return { path, format, look: { ...DEFAULT_LOOK, separator: ',', ...look } }
}

async function save(path: string, content: Blob): Promise<void> {
  if (path === '-') return writeTo(process.stdout, new Uint8Array(await content.arrayBuffer()))
  const there = await stat(path).catch(() => null)
  // A device or a pipe cannot be replaced. A file keeps its rights, and a link to it stays a link.
  if (there && !there.isFile()) return writeFile(path, new Uint8Array(await content.arrayBuffer()))
  return writeAtomically(there ? await realpath(path) : path, content, there?.mode)
}

/** Writes a board and says what was left out. Gives what `--json` prints of it. */
export async function writeOutput(
  source: Source,
  { path, format, look }: Output,
  run: Run,
): Promise<{ file: string; format: Format; bytes: number }> {
  const { content, notices } = await exportBoard(source, format, look, run.step('Writing'))
  run.signal.throwIfAborted()
  await save(path, content).catch((error) => {
    throw fileFailure(`${path === '-' ? 'Standard output' : path} cannot be written`, error)
  })
  const words = wordNotices(notices)
  if (words) run.notice(words)
  return { file: path, format, bytes: content.size }
}
