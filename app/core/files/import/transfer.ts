/** What was pasted or dropped. Programs offer the same thing in several of these forms. */
export interface Transfer {
  readonly text: string
  readonly html: string
  readonly files: readonly File[]
}

/** Whether files came with no words of their own. A file manager adds their names, and a browser an address. */
export function isOnlyFiles({ text, files }: Transfer): boolean {
  const namesFile = (line: string): boolean =>
    /^(\w+:\/\/|data:|blob:)\S*$/.test(line) ||
    files.some(({ name }) => line.endsWith(name) || name.startsWith(`${line}.`))
  return files.length > 0 && text.split(/[\r\n]+/).every((line) => !line.trim() || namesFile(line))
}
