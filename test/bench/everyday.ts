import { create, int32, oneOf } from 'lib0/prng'
import { PDFDocument } from 'pdf-lib'

/**
 * Boards like those that teams make. They are lists of things that no app owns, and each app builds a thing from
 * the nearest that it has: Excalidraw has no formatted text, and neither peer has tables, icons or PDF pages.
 */
export type Thing = { id: string; x: number; y: number; width: number; height: number } & (
  | { type: 'note'; heading: string; items: string[] }
  | { type: 'table'; rows: string[][] }
  | { type: 'box'; text: string }
  | { type: 'icon'; path: string; color: string }
  | { type: 'elbow'; start: string; end: string }
  | { type: 'photo' | 'page'; number: number }
)

export interface EverydayScene {
  readonly type: 'everyday'
  readonly elements: Thing[]
  /** What the pages are from, in base 64. */
  readonly pdf?: string
}

const WORDS = `customer release onboarding slow invoice search mobile review budget we should the of not more
  deadline support unclear handover tests pricing weekly ask drop form export team owner risk`.split(/\s+/)
const COLORS = ['#1971c2', '#2f9e44', '#e8590c', '#9c36b5']

const wordsOf = (random, least: number, most: number): string =>
  Array.from({ length: int32(random, least, most) }, () => oneOf(random, WORDS)).join(' ')

/** The corners of cells that fill a board of the window's proportions, row by row. */
function grid(count: number, width: number, height: number) {
  const columns = Math.ceil(Math.sqrt((count * height * 16) / (width * 9)))
  const cells = Array.from({ length: count }, (_, at) => ({
    id: `thing${at}`,
    x: (at % columns) * width,
    y: Math.floor(at / columns) * height,
  }))
  return { columns, cells }
}

const note = (random, cell): Thing => ({
  ...cell,
  type: 'note',
  width: 200,
  height: 200,
  heading: wordsOf(random, 1, 2),
  items: [wordsOf(random, 1, 3), wordsOf(random, 1, 2)],
})

/** From the right of one thing to the left of another. */
export function elbowBetween(start, end): Thing {
  const [x, y] = [start.x + start.width, start.y + start.height / 2]
  const size = { width: end.x - x, height: end.y + end.height / 2 - y }
  return { id: `tied ${start.id} ${end.id}`, type: 'elbow', start: start.id, end: end.id, x, y, ...size }
}

export function notes(count: number, seed: number): EverydayScene {
  const random = create(seed)
  return { type: 'everyday', elements: grid(count, 230, 230).cells.map((cell) => note(random, cell)) }
}

/** Every twentieth thing is a table of ten cells, which count as shapes. */
export function notesAndTables(count: number, seed: number): EverydayScene {
  const random = create(seed)
  const rows = () => Array.from({ length: 5 }, () => [oneOf(random, WORDS), `${int32(random, 1, 999)} h`])
  const elements = grid(Math.round(count / 1.45), 280, 240).cells.map((cell, at): Thing => {
    return at % 20 === 7
      ? { ...cell, type: 'table', width: 260, height: 200, rows: rows() }
      : note(random, cell)
  })
  return { type: 'everyday', elements }
}

/** Labelled boxes and icons, with elbow arrows from most boxes to the next column. */
export function diagrams(count: number, seed: number): EverydayScene {
  const random = create(seed)
  const { columns, cells } = grid(Math.round(count * 0.62), 260, 150)
  const outline = () =>
    `M${Array.from({ length: 14 }, (_, at) => {
      const [radius, angle] = [int32(random, 25, 50), (at * Math.PI) / 7]
      return `${Math.round(50 + radius * Math.cos(angle))} ${Math.round(50 + radius * Math.sin(angle))}`
    }).join('L')}Z`
  const things = cells.map((cell, at): Thing => {
    return at % 4 === 3
      ? { ...cell, type: 'icon', width: 80, height: 80, path: outline(), color: oneOf(random, COLORS) }
      : { ...cell, type: 'box', width: 170, height: 80, text: wordsOf(random, 1, 2) }
  })
  const arrows = things.flatMap((start, at) => {
    const ends = [at + 1, at + 1 + oneOf(random, [-columns, columns])].map((other) => things[other])
    const isNext = (end) => start.type === 'box' && end?.type === 'box' && end.x > start.x
    return ends.filter(isNext).map((end) => elbowBetween(start, end))
  })
  return { type: 'everyday', elements: [...things, ...arrows.slice(0, count - things.length)] }
}

/** A tenth of the things are photos and PDF pages, among notes. */
export async function photosAndPages(count: number, seed: number): Promise<EverydayScene> {
  const random = create(seed)
  const pdf = await PDFDocument.create()
  const elements = grid(count, 250, 300).cells.map((cell, at): Thing => {
    if (at % 20 === 3) return { ...cell, type: 'photo', width: 240, height: 180, number: at }
    if (at % 20 !== 12) return note(random, cell)
    const lines = Array.from({ length: 30 }, () => wordsOf(random, 5, 7))
    pdf.addPage().drawText(lines.join('\n'), { x: 50, y: 780, size: 16 })
    return { ...cell, type: 'page', width: 198, height: 280, number: pdf.getPageCount() - 1 }
  })
  return { type: 'everyday', elements, pdf: await pdf.saveAsBase64() }
}
