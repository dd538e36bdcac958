import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'

/** Changes whenever the built app does, and is the same on every machine that serves the same files. */
export function buildIdOf(appFolder: string): string {
  const hash = createHash('sha256')
  const paths = readdirSync(appFolder, { recursive: true, encoding: 'utf8' })
  for (const path of paths.map((each) => each.replaceAll(sep, '/')).sort()) {
    const file = join(appFolder, path)
    if (/\.(br|gz)$/.test(path) || !statSync(file).isFile()) continue
    hash.update(`${path}\0`)
    // An asset's name holds the hash of its content.
    if (!path.startsWith('assets/')) hash.update(readFileSync(file))
  }
  return hash.digest('hex').slice(0, 16)
}
