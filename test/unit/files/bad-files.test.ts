import { deflateSync } from 'node:zlib'
import fc from 'fast-check'
import LZString from 'lz-string'
import { expect, test } from 'vitest'
import { figuresOf } from '../../../app/core/board/drawing/appearance'
import { writeExcalidraw } from '../../../app/core/files/excalidraw/write'
import { readDrawing } from '../../../app/core/files/import/read-drawing'
import { UNWATCHED } from '../../../app/core/files/job'
import { writeMeshboard } from '../../../app/core/files/meshboard'
import { Refusal } from '../../../app/core/files/refusal'
import { readZip, writeZip } from '../../../app/core/files/zip'
import { CANVAS, DRAWIO, mxfile, OLD_TLDRAW, packed, TLDRAW } from './diagram-files'
import { everyShape } from './every-shape'
import { addTo, box, newBoard, reasonFor, scene } from './harness'

const RUNS = Number(process.env.FUZZ_RUNS ?? 300)
const zipOf = (json: string, name = 'board.json') => writeZip([{ name, content: new Blob([json]) }])
const boardJson = (rest: object) => JSON.stringify({ format: 'meshboard', version: 1, shapes: [], ...rest })
const bytesOf = async (file: Blob) => Buffer.from(await file.arrayBuffer())

/** A zip whose directory gives this size for its one entry. */
async function zipClaiming(size: number, json: string) {
  const bytes = await bytesOf(await zipOf(json))
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24)
  return bytes
}

function svgBomb() {
  const encoded = deflateSync(Buffer.alloc(257 * 2 ** 20), { level: 1 }).toString('latin1')
  const payload = Buffer.from(JSON.stringify({ compressed: true, encoded }), 'latin1').toString('base64')
  return `<svg ><!-- payload-type:application/vnd.excalidraw+json --><!-- payload-version:2 --><!-- payload-start -->${payload}<!-- payload-end -->`
}

test.each<[string, string, () => BlobPart | Promise<BlobPart>]>([
  ['an empty file', 'empty', () => ''],
  ['plain text', 'kind', () => 'Dear all'],
  ['other JSON', 'kind', () => '{"name":"package"}'],
  ['a web page with a picture', 'kind', () => '<!DOCTYPE html><svg width="1"></svg>'],
  ['UTF-16', 'encoding', () => Buffer.from(`\ufeff${scene([])}`, 'utf16le')],
  ['Latin-1', 'encoding', () => Buffer.from(scene([box('ä')]), 'latin1')],
  ['half a drawing', 'truncated', () => scene([box('a')]).slice(0, -30)],
  ['a drawing with no sound element', 'damaged', () => scene([1, null])],
  ['a trailing comma', 'syntax', () => scene([box('a')]).replace(']', ',]')],
  ['deep nesting', 'depth', () => '['.repeat(1e6)],
  ['a flood of lists', 'parts', () => `[${'[],'.repeat(12e6)}1]`],
  ['too many shapes', 'shapes', () => scene(Array(250_001).fill(0))],
  ['nothing but absurd coordinates', 'coordinates', () => scene([box('b', { x: 1e300 })])],
  ['an infinite size', 'coordinates', () => scene([box('a', { width: 7 })]).replace(':7', ':1e999')],
  ['too many points', 'points', () => scene([{ type: 'line', points: Array(10_001).fill([0, 0]) }])],
  ['too long a text', 'text', () => scene([{ type: 'text', text: 'a'.repeat(100_001) }])],
  ['some other zip', 'notABoard', () => zipOf('{}', 'letter.xml')],
  ['half a board file', 'damaged', async () => (await zipOf(boardJson({}))).slice(0, 90)],
  ['a newer board file', 'newer', () => zipOf(boardJson({ version: 2 }))],
  ['a board file out of bounds', 'coordinates', () => zipOf(boardJson({ shapes: [box('a', { y: 1e9 })] }))],
  ['a zip bomb', 'unpacked', () => zipClaiming(4e9, boardJson({}))],
  ['a zip bomb that hides its size', 'damaged', () => zipClaiming(10, ' '.repeat(1e7))],
  ['a bomb within an SVG', 'unpacked', svgBomb],
  [
    'a bomb within a note',
    'unpacked',
    () => `# Drawing\n\`\`\`compressed-json\n${LZString.compressToBase64('a'.repeat(2e6))}\n\`\`\``,
  ],
])('%s is refused as “%s”', async (_, reason, make) => {
  expect(await reasonFor(await make())).toBe(reason)
})

/** Any file is either refused in words, or gives shapes that all reach the board, draw and export. */
async function expectRefusedOrWhole(file: BlobPart, refusals: readonly string[] | 'any') {
  const drawing = await readDrawing(new Blob([file])).catch((error) => {
    expect(error).toBeInstanceOf(Refusal)
    // A library may reject bad input; our own code may not trip over it.
    if (refusals !== 'any') expect(error.cause?.name).toBeOneOf([undefined, ...refusals])
  })
  if (!drawing) return
  const board = newBoard()
  await addTo(board, drawing)
  expect(board.size).toBe(drawing.shapes.length)
  for (const shape of board.all()) {
    expect(shape.minX + shape.minY + shape.maxX + shape.maxY).toSatisfy(Number.isFinite)
    figuresOf(shape, { theme: 'light', scale: 1 })
  }
  await writeExcalidraw({ shapes: board.all(), pictures: new Map() }, UNWATCHED)
}

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom<unknown>(
    0,
    -1,
    1e7,
    -1e8,
    1e300,
    1e-300,
    '__proto__',
    'a',
    'frame',
    'text',
    'freedraw',
    'x'.repeat(300),
  ),
)
const changes = fc.array(fc.tuple(fc.nat(), oddValue), { minLength: 1, maxLength: 5 })

function changed(json: string, edits: [number, unknown][]) {
  const root = JSON.parse(json)
  const slots: [Record<string, unknown>, string][] = []
  const visit = (value: unknown) => {
    if (typeof value !== 'object' || value === null) return
    for (const [key, inner] of Object.entries(value)) {
      slots.push([value as Record<string, unknown>, key])
      visit(inner)
    }
  }
  visit(root)
  for (const [at, value] of edits) {
    const [owner, key] = slots[at % slots.length]!
    owner[key] = value
  }
  return JSON.stringify(root)
}

test('fuzzed Excalidraw fields', async () => {
  const json = await (await writeExcalidraw(everyShape(), UNWATCHED)).text()
  const property = fc.asyncProperty(changes, (edits) =>
    expectRefusedOrWhole(changed(json, edits), ['ValiError']),
  )
  await fc.assert(property, { seed: 1, numRuns: RUNS * 3 })
})

test('fuzzed fields of tldraw and JSON Canvas', async () => {
  const property = fc.asyncProperty(fc.constantFrom(TLDRAW, OLD_TLDRAW, CANVAS), changes, (json, edits) =>
    expectRefusedOrWhole(changed(json, edits), ['ValiError', 'InvalidCharacterError']),
  )
  await fc.assert(property, { seed: 1, numRuns: RUNS * 2 })
})

test('fuzzed attributes of draw.io', async () => {
  const odd = fc.constantFrom(
    '',
    '-1',
    '1e300',
    '1e7',
    'api',
    'Cloud',
    'reads',
    '__proto__',
    'line',
    'group',
    'image',
  )
  const property = fc.asyncProperty(fc.array(fc.tuple(fc.nat(), odd), { maxLength: 6 }), (edits) => {
    const parts = DRAWIO.split('"')
    for (const [at, value] of edits) parts[(at % (parts.length - 1)) | 1] = value
    return expectRefusedOrWhole(parts.join('"'), [])
  })
  await fc.assert(property, { seed: 1, numRuns: RUNS })
})

test('fuzzed board fields', async () => {
  const zip = await readZip(await writeMeshboard(everyShape(), UNWATCHED))
  const json = await (await zip.get('board.json')!()).text()
  const property = fc.asyncProperty(changes, async (edits) =>
    expectRefusedOrWhole(await zipOf(changed(json, edits)), ['ValiError', 'Error']),
  )
  await fc.assert(property, { seed: 1, numRuns: RUNS })
})

test('fuzzed bytes of each container', async () => {
  const json = await (await writeExcalidraw(everyShape(), UNWATCHED)).text()
  const files = [
    Buffer.from(json),
    Buffer.from(mxfile(DRAWIO, packed(DRAWIO))),
    await bytesOf(await writeMeshboard(everyShape(), UNWATCHED)),
    Buffer.from(`# Drawing\n\`\`\`compressed-json\n${LZString.compressToBase64(json)}\n\`\`\``),
    Buffer.from(
      '\x89PNG\r\n\x1a\n\0\0\0\x22tEXtapplication/vnd.excalidraw+json\0{}....\0\0\0\0IEND....',
      'latin1',
    ),
  ]
  const flips = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 })
  const property = fc.asyncProperty(
    fc.constantFrom(...files),
    flips,
    fc.option(fc.nat(), { freq: 2 }),
    (file, flips, cut) => {
      const bytes = Buffer.from(file)
      for (const [at, byte] of flips) bytes[at % bytes.length] = byte
      return expectRefusedOrWhole(bytes.subarray(0, cut === null ? undefined : cut % bytes.length), 'any')
    },
  )
  await fc.assert(property, { seed: 1, numRuns: RUNS })
})
