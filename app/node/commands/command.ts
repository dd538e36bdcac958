import { setTimeout as sleep } from 'node:timers/promises'
import { Command, InvalidArgumentError } from 'commander'
import { BOARD_COMMANDS, type BoardCommandName } from '../../../signaling/platform/board-commands'
import type { Job } from '../../core/files/job'
import { asFailure, EXIT_CODES, Failure, withoutKeys } from './failure'
import { clearProgress, showProgress, tell, writeTo } from './terminal'

/** What a command is given while it runs. */
export interface Run {
  /** Aborts at the time limit, SIGINT or SIGTERM. Its reason is a `Failure`. */
  readonly signal: AbortSignal
  readonly isJson: boolean
  /** Shows what is being done, on a terminal. The job adds how far it has got. */
  step(doing: string): Job
  /** Says on standard error what was left out, and lists it in the JSON result. */
  notice(text: string): void
}

/** What goes to standard output: `json` with `--json`, and otherwise `text`, if there is any. */
export interface Outcome {
  readonly json: object
  readonly text?: string
}

interface SharedOptions {
  readonly json?: boolean
  readonly timeout?: number
}

/** Timers overflow at about 24 days. */
const MAX_SECONDS = 24 * 24 * 60 * 60
/** How long a command has to tidy up and give its own reason, once it is told to stop. */
const GRACE_MILLISECONDS = 5000

function seconds(value: string): number {
  if (/^\d+(\.\d+)?$/.test(value) && Number(value) <= MAX_SECONDS) return Number(value)
  throw new InvalidArgumentError(`Give a number of seconds up to ${MAX_SECONDS}, or 0 for no limit.`)
}

/** A command with the flags and the help that all share. One without `timeout`, in seconds, runs until it is stopped. */
export function boardCommand(
  name: BoardCommandName,
  { examples, timeout }: { readonly examples: readonly string[]; readonly timeout?: number },
): Command {
  const command = new Command(`meshboard ${name}`)
    .description(BOARD_COMMANDS[name].replace(/^./, (first) => first.toUpperCase()) + '.')
    .option('--json', 'print the result, or the error, as JSON')
    .configureOutput({ outputError: (text, write) => write(withoutKeys(text)) })
    .showHelpAfterError('Run with --help to see the flags and some examples.')
    .addHelpText('after', ['\nExamples:', ...examples].join('\n  '))
    .exitOverride(({ exitCode, message }) => {
      if (exitCode !== 0 && process.argv.includes('--json'))
        console.log(
          JSON.stringify({ error: { code: 'usage', message: withoutKeys(message).replace(/^error: /, '') } }),
        )
      process.exit(exitCode && EXIT_CODES.usage)
    })
  if (timeout === undefined) return command
  return command.option('--timeout <seconds>', 'give up after this long; 0 is never', seconds, timeout)
}

function stopSignal(timeout = 0): AbortSignal {
  const controller = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM'])
    process.once(name, () => controller.abort(new Failure('interrupted', 'Stopped before it was done.')))
  const late = new Failure('timeout', `This was not done within ${timeout} s. Allow more with --timeout.`)
  if (timeout > 0) setTimeout(() => controller.abort(late), timeout * 1000)
  return controller.signal
}

/** Rejects a while after the signal, for work that does not heed it. */
function overdue(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) =>
    signal.addEventListener('abort', () => void sleep(GRACE_MILLISECONDS).then(() => reject(signal.reason))),
  )
}

/** Does a command's work, prints its outcome or its failure, and ends the process. */
export async function perform(command: Command, work: (run: Run) => Promise<Outcome>): Promise<never> {
  const { json: isJson = false, timeout } = command.opts<SharedOptions>()
  const signal = stopSignal(timeout)
  const notices: string[] = []
  const run: Run = {
    signal,
    isJson,
    step(doing) {
      showProgress(`${doing}…`)
      return { signal, report: (share) => showProgress(`${doing}… ${Math.floor(share * 100)} %`) }
    },
    notice(text) {
      notices.push(text)
      tell(text)
    },
  }
  let output: string | undefined
  try {
    const { json, text } = await Promise.race([work(run), overdue(signal)])
    output = isJson ? JSON.stringify({ ...json, notices }) : text
  } catch (error) {
    const { kind, message } = asFailure(error)
    tell(`error: ${message}`)
    if (isJson) output = JSON.stringify({ error: { code: kind, message } })
    process.exitCode = EXIT_CODES[kind]
  }
  clearProgress()
  if (output !== undefined)
    await writeTo(process.stdout, `${output}\n`).catch(() => (process.exitCode ||= EXIT_CODES.file))
  await writeTo(process.stderr, '').catch(() => {})
  process.exit()
}
