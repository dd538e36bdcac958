import { destination, pino, type Logger } from 'pino'

/** A busy server writes many lines in one millisecond, and formatting a date costs as much as the rest of a line. */
function timestamps(): () => string {
  let last = { at: 0, text: '' }
  return () => {
    const at = Date.now()
    if (at !== last.at) last = { at, text: `,"time":"${new Date(at).toISOString()}"` }
    return last.text
  }
}

/** JSON lines on standard output. When nobody reads them they are dropped, not left to stall the server. */
export function createLog(level: string): Logger {
  return pino(
    { level, base: null, timestamp: timestamps(), formatters: { level: (name) => ({ level: name }) } },
    destination({ sync: false, minLength: 8192, periodicFlush: 50, maxLength: 8 * 2 ** 20 }),
  )
}
