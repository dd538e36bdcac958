import { LIMITS } from '../board/shape'
import { t } from '../language/translate'
import { FILE_LIMITS, MEGABYTE } from './limits'

/** Where a text is at fault, and what its parser says of that. */
export interface Spot {
  readonly line: number
  readonly problem: string
}

const WORDING = {
  empty: () => t('The file is empty.'),
  kind: () =>
    t(
      'This kind of file is not supported. Meshboard opens its own boards, drawings from Excalidraw, draw.io and tldraw, Mermaid, JSON Canvas, CSV files, PDFs and pictures.',
    ),
  notABoard: () => t('This zip file holds no board. If it is a backup, restore it from Home.'),
  truncated: () => t('The file is cut short. Save or download it again.'),
  damaged: () => t('The file is damaged or cut short. Save or download it again.'),
  syntax: () => t('The file is damaged: its text is not valid JSON.'),
  encoding: () => t('The file’s text is not in the UTF-8 encoding. Save it as UTF-8.'),
  mermaid: ({ line, problem }: Spot) => t('Mermaid cannot read line {line}: {problem}', { line, problem }),
  mermaidKind: ({ line }: Spot) =>
    t('The diagram at line {line} must start with its kind, such as “flowchart TD”.', { line }),
  mermaidSize: () =>
    t(
      'The diagram is too large or too tangled. The limits are {letters, number} characters and {arrows, number} arrows.',
      {
        letters: FILE_LIMITS.mermaidLetters,
        arrows: FILE_LIMITS.mermaidArrows,
      },
    ),
  newer: () => t('A newer Meshboard saved this file. Update the server to open it.'),
  password: () => t('The file is locked with a password. Save a copy without one.'),
  textBytes: () =>
    t('The drawing is too large: the limit is {limit, number} MB.', {
      limit: FILE_LIMITS.textBytes / MEGABYTE,
    }),
  csvBytes: () =>
    t('The table is too large: the limit is {limit, number} MB.', { limit: FILE_LIMITS.csvBytes / MEGABYTE }),
  quotes: () =>
    t('A quotation mark in the table is out of place. Open the file in a spreadsheet and save it again.'),
  unpacked: () => t('The file unpacks to far too large a size to be a real drawing.'),
  depth: () =>
    t('The file is nested too deeply: the limit is {limit} levels.', { limit: FILE_LIMITS.jsonDepth }),
  parts: () => t('The file has too many parts to be a real drawing.'),
  shapes: () =>
    t('The file has too many shapes: the limit is {limit, number}.', { limit: FILE_LIMITS.shapes }),
  coordinates: () =>
    t('A shape’s coordinates or size are too large: the limit is {limit, number}.', {
      limit: LIMITS.coordinate,
    }),
  points: () =>
    t(
      'A shape has too many points: the limit is {line, number} for a line and {stroke, number} for a stroke.',
      {
        line: LIMITS.linePoints,
        stroke: LIMITS.inkSamples,
      },
    ),
  text: () => t('A text is too long: the limit is {limit, number} characters.', { limit: LIMITS.textLength }),
  picture: () => t('The picture is damaged, cut short, or of a kind that this browser cannot read.'),
  heic: () => t('This browser cannot read this HEIC photo. Save it as JPEG, or add it from Safari.'),
  unfetched: () => t('The file reader could not be fetched. Try again when the server is back.'),
  reader: () => t('Reading failed, but the file may be sound. Try again.'),
  pictureSize: () =>
    t('The picture is too large: the limits are {bytes} MB and {pixels} megapixels.', {
      bytes: FILE_LIMITS.pictureBytes / MEGABYTE,
      pixels: FILE_LIMITS.picturePixels / 1e6,
    }),
  pdfBrowser: () =>
    t('This browser is too old to read PDFs. Update it, or add the file from another device.'),
  pdfSize: () =>
    t('The PDF is too large: the limits are {bytes} MB and {pages} pages. Split it first.', {
      bytes: FILE_LIMITS.pdfBytes / MEGABYTE,
      pages: FILE_LIMITS.pdfPages,
    }),
  cells: () =>
    t(
      'A table or a mind map can be made of {limit, number} cells or lines, and this has more. Add it in parts.',
      {
        limit: FILE_LIMITS.pastedCells,
      },
    ),
  notes: () =>
    t('That is too many sticky notes at once: the limit is {limit, number}.', {
      limit: FILE_LIMITS.pastedNotes,
    }),
}

export type Reason = keyof typeof WORDING

/** Why a file was not taken. The reason can cross from a worker, which does not know the user's language. */
export class Refusal extends Error {
  constructor(
    readonly reason: Reason,
    cause?: unknown,
    readonly spot?: Spot,
  ) {
    super(WORDING[reason](spot ?? { line: 1, problem: '' }), { cause })
  }
}

/** For the `catch` of a reader's `import()`. */
export function unfetched(cause: unknown): never {
  throw new Refusal('unfetched', cause)
}

/** Whether an error comes from the disk, the memory or the program's own code, and so says nothing about the file. */
export function isNotTheFilesFault(error: unknown): boolean {
  if (error instanceof Refusal) return error.reason === 'unfetched' || error.reason === 'reader'
  const { name, message = '', code, syscall } = Object(error) as Record<string, string | undefined>
  return (
    !!syscall ||
    /^(NotReadable|NotFound)Error$/.test(`${name}`) ||
    /MODULE_NOT_FOUND|^ERR_DLOPEN/.test(`${code}`) ||
    /allocation failed|out of memory/i.test(message)
  )
}

/** Runs a reader, and blames on the file what a library throws inside it, unless the cause is known to lie elsewhere. */
export async function refusing<Result>(reason: Reason, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read()
  } catch (error) {
    const isStopped = /^(Abort|Timeout)Error$/.test(Object(error).name)
    if (error instanceof Refusal || isStopped) throw error
    throw new Refusal(isNotTheFilesFault(error) ? 'reader' : reason, error)
  }
}
