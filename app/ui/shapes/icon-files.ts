import type { IconArt } from '../../core/board/shape'
import type { IconEntry, IconIndex, IconSetName, IconSource } from '../../core/icons/catalogue'
import { artFromSvg } from '../../core/icons/from-svg'
import { t } from '../../core/language/translate'

/** The build writes it in. */
declare const ICON_FOLDER: string

const files = new Map<string, Promise<unknown>>()

async function fetchJson(name: string): Promise<unknown> {
  try {
    const response = await fetch(`${ICON_FOLDER}${name}.json`)
    if (!response.ok) throw new Error(response.statusText)
    return await response.json()
  } catch (cause) {
    files.delete(name)
    throw new Error(t('Icons could not be fetched. Try again when the server is back.'), { cause })
  }
}

function load<Content>(name: string): Promise<Content> {
  if (!files.has(name)) files.set(name, fetchJson(name))
  return files.get(name) as Promise<Content>
}

export const loadIndex = (): Promise<IconIndex> => load('index')

export async function loadArt(set: IconSetName, [name, file]: IconEntry): Promise<IconArt> {
  const sources = await load<Record<string, IconSource>>(String(file))
  return artFromSvg(name, sources[name] as IconSource, set === 'emoji')
}
