const CLEAR_LINE = '\r\x1b[K'

/** A file's name or a board's title must not steer the terminal, or pass for another line of a log. */
const plain = (text: string): string => text.replace(/\p{Cc}/gu, ' ')

let isShowingProgress = false

/** One line that replaces itself, shown only on a terminal. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY) return
  process.stderr.write(CLEAR_LINE + plain(text).slice(0, (process.stderr.columns || 80) - 1))
  isShowingProgress = true
}

export function clearProgress(): void {
  if (isShowingProgress) process.stderr.write(CLEAR_LINE)
  isShowingProgress = false
}

/** Writes a line to standard error. */
export function tell(text: string): void {
  clearProgress()
  process.stderr.write(`${plain(text)}\n`)
}

/** Resolves when the system has taken it, so that the process can end. */
export function writeTo(stream: NodeJS.WriteStream, content: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.once('error', reject).write(content, (error) => {
      if (error) return reject(error)
      stream.off('error', reject)
      resolve()
    })
  })
}
