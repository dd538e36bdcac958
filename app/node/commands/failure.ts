import { getSystemErrorMap } from 'node:util'

/** The exit code for each kind of failure. With `--json`, the kind is the error's `code`. */
export const EXIT_CODES = {
  failed: 1,
  usage: 2,
  /** A file cannot be read, understood or written. */
  file: 3,
  timeout: 4,
  /** As shells have it for Ctrl+C. */
  interrupted: 130,
} as const

export type FailureKind = keyof typeof EXIT_CODES

/** Ends a command, with words for the person who ran it. */
export class Failure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    cause?: unknown,
  ) {
    super(message, { cause })
  }
}

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error
  return new Failure('failed', error instanceof Error ? error.message : String(error), error)
}

/** Gives the system's own words for why, without its code and the call that failed. */
export function fileFailure(what: string, error: unknown): Failure {
  const { errno = 0, message } = error as NodeJS.ErrnoException
  return new Failure('file', `${what}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`, error)
}
