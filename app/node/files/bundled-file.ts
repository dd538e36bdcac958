import { existsSync, readdirSync } from 'node:fs'
import { basename } from 'node:path'

const isSource = import.meta.url.endsWith('.ts')
const FOLDER = new URL(isSource ? '../../../node_modules/' : '../app/assets/', import.meta.url)
const HASH = /-[\w-]{8}(?=\.\w+$)/

let builtNames: Map<string, string> | undefined

/**
 * Finds one of the files that the app serves, such as a font, by its path in node_modules. The package holds each
 * once, in dist/app.
 */
export function bundledFile(path: string): URL | undefined {
  if (isSource) return existsSync(new URL(path, FOLDER)) ? new URL(path, FOLDER) : undefined
  builtNames ??= new Map(readdirSync(FOLDER).map((name) => [name.replace(HASH, ''), name]))
  const name = builtNames.get(basename(path))
  return name ? new URL(name, FOLDER) : undefined
}
