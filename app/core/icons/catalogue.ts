export type IconSetName = 'symbols' | 'logos' | 'emoji'

/** An icon's name, the number of the file that holds it, and another name that it is found by. */
export type IconEntry = readonly [name: string, file: number, alias: string]

export type IconIndex = Readonly<Record<IconSetName, IconEntry[]>>

/** An icon as its package has it: the inside of an SVG, and the size of its view box. */
export interface IconSource {
  readonly body: string
  readonly width: number
  readonly height: number
}

/** The logos' set marks a logo without lettering as `-icon`. */
export const spokenName = (name: string): string => name.replace(/-icon$/, '').replaceAll('-', ' ')

/** Those whose names hold every word of a query. Whole words come first, then the starts of words, then short names. */
export function findIcons(entries: readonly IconEntry[], query: string): readonly IconEntry[] {
  const words = query
    .toLowerCase()
    .split(/[\s-]+/)
    .filter(Boolean)
  // A logo's bare mark comes before the one with lettering.
  const lengthOf = ([name]: IconEntry): number => name.length - (name.endsWith('-icon') ? 6 : 0)
  if (words.length === 0) return entries
  return entries
    .flatMap((entry) => {
      const names = `-${entry[0]}-${entry[2]}-`
      if (!words.every((word) => names.includes(word))) return []
      const misses = words
        .flatMap((word) => [`-${word}`, `-${word}-`])
        .filter((part) => !names.includes(part))
      return { entry, misses: misses.length }
    })
    .sort((a, b) => a.misses - b.misses || lengthOf(a.entry) - lengthOf(b.entry))
    .map(({ entry }) => entry)
}
