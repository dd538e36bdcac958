import { fontFilesIn, type FontFile } from './font-files'

const URLS = import.meta.glob<string>(
  '../../node_modules/@fontsource/{inter,playpen-sans,source-serif-4,jetbrains-mono}/files/*-{latin,greek,cyrillic,vietnamese}{,-ext}-{700-normal,400-italic,700-italic}.woff2',
  { eager: true, exhaustive: true, import: 'default', query: '?url&no-inline' },
)

/** The bold and italic faces. The hand-written font has no italic, and is slanted instead. */
export const EMPHASIS_FILES: readonly FontFile[] = [
  ...fontFilesIn(URLS, '700-normal', 'bold'),
  ...fontFilesIn(URLS, '400-italic', 'italic'),
  ...fontFilesIn(URLS, '700-italic', 'italic bold'),
]
