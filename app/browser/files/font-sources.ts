import type { FontSource } from '../../core/files/export/fonts'
import { t } from '../../core/language/translate'
import { EMPHASIS_FILES } from '../../render/emphasis-files'
import { FONT_FILES } from '../../render/font-files'

const WOFF_URLS = import.meta.glob<string>(
  '../../../node_modules/@fontsource/*/files/*-{latin,greek,cyrillic,vietnamese}{,-ext}-{400,700}-{normal,italic}.woff',
  { query: '?url', import: 'default', eager: true, exhaustive: true },
)

function woffBeside(woff2Url: string): string | undefined {
  const stem = (path: string): string => path.slice(path.lastIndexOf('/'), -'.woff'.length)
  return Object.entries(WOFF_URLS).find(([path]) => woff2Url.includes(stem(path)))?.[1]
}

async function fetchFont(url: string | undefined): Promise<ArrayBuffer> {
  const response = url ? await fetch(url).catch(() => null) : null
  if (!response?.ok) throw new Error(t('A font could not be fetched. Try again when the server is back.'))
  return response.arrayBuffer()
}

/** The bundled fonts, fetched from the app's own server. */
export const FONT_SOURCES: readonly FontSource[] = [...FONT_FILES, ...EMPHASIS_FILES].map(
  ({ url, ...subset }) => ({
    ...subset,
    read: (format) => fetchFont(format === 'woff' ? woffBeside(url) : url),
  }),
)
