import { readdirSync, readFileSync } from 'node:fs'
import { compileMessageOrThrow } from '@lingui/message-utils/compileMessage'

export const CATALOGUE_FOLDER = 'app/core/language/catalogues'

/** Translations by their English message. */
export type Catalogue = Readonly<Record<string, string>>

export function readCatalogues(): Record<string, Catalogue> {
  const read = (name: string): Catalogue => JSON.parse(readFileSync(`${CATALOGUE_FOLDER}/${name}`, 'utf8'))
  return Object.fromEntries(readdirSync(CATALOGUE_FOLDER).map((name) => [name, read(name)]))
}

function valuesIn(parts: readonly unknown[]): string[] {
  return parts.flatMap((part) => {
    if (!Array.isArray(part)) return []
    const [name, , choices = {}] = part
    return [name, ...Object.values(choices).filter(Array.isArray).flatMap(valuesIn)]
  })
}

const signatureOf = (message: string): string =>
  [...new Set(valuesIn(compileMessageOrThrow(message)))].sort().join(', ')

/** What is missing from a catalogue, left over in it, or does not use the values that its message is given. */
export function faultsOf(catalogue: Catalogue, messages: ReadonlySet<string>): string[] {
  const faultIn = (message: string): string | [] => {
    const translation = Object.hasOwn(catalogue, message) && catalogue[message]
    if (!translation) return `missing: ${JSON.stringify(message)}`
    const wanted = signatureOf(message)
    return signatureOf(translation) === wanted ? [] : `must use {${wanted}}: ${JSON.stringify(translation)}`
  }
  const unused = Object.keys(catalogue).filter((message) => !messages.has(message))
  return [...[...messages].flatMap(faultIn), ...unused.map((message) => `unused: ${JSON.stringify(message)}`)]
}
