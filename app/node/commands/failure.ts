import { getSystemErrorMap } from 'node:util'
import { BoardError } from '../board-error'

/** The exit code for each kind of failure. With `--json`, the kind is the error's `code`. */
export const EXIT_CODES = {
  failed: 1,
  usage: 2,
  /** A file cannot be read, understood or written. */
  file: 3,
  timeout: 4,
  // The rest are the codes of a `BoardError`.
  'bad-link': 2,
  unreachable: 5,
  nobody: 6,
  reset: 7,
  'access-code': 8,
  'view-only': 9,
  incomplete: 10,
  'not-stored': 11,
  version: 12,
  /** As shells have it for Ctrl+C. */
  interrupted: 130,
} as const

export type FailureKind = keyof typeof EXIT_CODES

/** A link that is given in the wrong place, such as for a file, must not be repeated in a log. */
export const withoutKeys = (text: string): string => text.replace(/#[td]?[oev][\w.-]{16,}/g, '#…')

/** Ends a command, with words for the person who ran it. */
export class Failure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    cause?: unknown,
  ) {
    super(withoutKeys(message), { cause })
    // The platform's names, by which the core tells a stop from a fault.
    if (kind === 'timeout') this.name = 'TimeoutError'
    if (kind === 'interrupted') this.name = 'AbortError'
  }
}

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error
  if (error instanceof BoardError) return new Failure(error.code, error.message, error)
  return new Failure('failed', error instanceof Error ? error.message : String(error), error)
}

/** Gives the system's own words for why, without its code and the call that failed. */
export function fileFailure(what: string, error: unknown): Failure {
  const { errno = 0, message } = error as NodeJS.ErrnoException
  return new Failure('file', `${what}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`, error)
}
