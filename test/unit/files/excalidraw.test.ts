import { crc32, deflateSync } from 'node:zlib'
import fc from 'fast-check'
import LZString from 'lz-string'
import { describe, expect, test } from 'vitest'
import { pointsOf } from '../../../app/core/board/placement'
import { unpackLzString } from '../../../app/core/files/excalidraw/lz-string'
import { writeExcalidraw } from '../../../app/core/files/excalidraw/write'
import { UNWATCHED } from '../../../app/core/files/job'
import { everyShape } from './every-shape'
import { box, opened, scene } from './harness'

const text = (id: string, words: string, rest = {}) =>
  box(id, { type: 'text', text: words, height: 25, ...rest })
const path = (...xy: number[]) => xy.flatMap((x, at) => (at % 2 ? [] : [[x, xy[at + 1]]]))
const near = (x: number, y: number) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) })

test('a label joins its container as it was typed, from either side of the link', async () => {
  const { shapes } = await opened(
    scene([
      box('a'),
      text('t', 'one\ntwo', { originalText: 'one two', containerId: 'a', strokeColor: 'red' }),
      box('b', { boundElements: [{ id: 'u', type: 'text' }] }),
      text('u', '', { originalText: 'claimed' }),
      text('v', 'orphan', { containerId: 'gone' }),
    ]),
  )
  expect(shapes).toMatchObject([
    { type: 'rectangle', text: 'one two', textColor: '#ff0000' },
    { type: 'rectangle', text: 'claimed' },
    { type: 'text', text: 'orphan' },
  ])
})

test('a label that would outgrow its box shrinks instead', async () => {
  const label = text('t', 'Database', { containerId: 'a', fontSize: 20 })
  const { shapes } = await opened(scene([box('a', { width: 78, height: 35 }), label]))
  expect(shapes[0]).toMatchObject({ height: 35, label: { lines: [{ text: 'Database' }] } })
})

test('a bound arrow stays where it was drawn, and follows its shape', async () => {
  const arrow = {
    type: 'arrow',
    x: 400,
    y: 20,
    points: path(0, 0, -190, 10),
    endBinding: { elementId: 'a', gap: 10 },
  }
  const { board, shapes } = await opened(scene([arrow, box('a')]))
  expect(pointsOf(shapes[0]!)).toEqual([near(400, 20), near(210, 30)])
  expect(shapes[0]).toMatchObject({ startHead: 'none', endHead: 'arrow' })
  const { id } = shapes[0]!
  board.edit((edit) => edit.update(shapes[1]!.id, { y: 100 }))
  expect(pointsOf(board.get(id)!)[1]).toEqual(near(210, 130))
})

test('a turned line turns about the middle of its points', async () => {
  const { shapes } = await opened(
    scene([{ type: 'line', x: 100, y: 0, angle: Math.PI / 2, points: path(0, 0, -100, 0) }]),
  )
  expect(pointsOf(shapes[0]!)).toEqual([near(50, 50), near(50, -50)])
})

test('the oldest forms and broken elements are repaired', async () => {
  const { shapes } = await opened(
    scene([
      { type: 'selection' },
      box('gone', { isDeleted: true }),
      { type: 'draw', points: path(0, 0, 10, 10, 20, 0), strokeSharpness: 'round' },
      text('t', 'old', { font: '36px Cascadia', height: 45 }),
      box('same', { x: 50, width: -50, frameId: 'gone', backgroundColor: '#f008' }),
      box('same', { type: 'arrow', points: [[0, 0], 'bad'], startArrowhead: 'dot', endArrowhead: null }),
    ]),
  )
  expect(shapes).toMatchObject([
    { type: 'line', route: 'curved' },
    { type: 'text', font: 'mono', fontSize: expect.closeTo(35, 0), align: 'start' },
    { x: 0, width: 50, frame: null, fill: '#ff000088' },
    { width: 200, height: 100, startHead: 'circle', endHead: 'none' },
  ])
})

test('whatever cannot be kept is counted', async () => {
  const { shapes, notices } = await opened(
    scene(
      [
        box('a', { link: 'javascript:alert(1)' }),
        box('b', { type: 'embeddable', link: 'https://example.org/' }),
        box('c', { x: 'far' }),
        box('e', { type: 'image', fileId: 'f', roundness: { type: 3 } }),
        box('d', { type: 'arrow', points: path(0, 0, 1e12, 0) }),
      ],
      { appState: { viewBackgroundColor: '#fffce8' } },
    ),
  )
  expect(notices).toEqual({ link: 1, standIn: 1, unreadable: 1, coordinates: 1, squared: 1, background: 1 })
  expect(shapes.map(({ link }) => link)).toEqual([null, 'https://example.org/', null])
})

test('pale ink keeps the dark background that shows it', async () => {
  const { shapes } = await opened(
    scene([box('a', { strokeColor: 'white' })], { appState: { viewBackgroundColor: '#111' } }),
  )
  expect(shapes).toMatchObject([{ fill: '#111111', locked: true }, { stroke: '#ffffff' }])
})

test('a picture’s address is never fetched', async () => {
  const files = { f: { dataURL: 'https://example.org/tracker.png' } }
  const { pictures } = await opened(scene([box('a', { type: 'image', fileId: 'f' })], { files }))
  expect(pictures.size).toBe(0)
})

test('library items that share ids and a place come apart, each as a group', async () => {
  const item = [box('a'), box('b', { x: 10 })]
  for (const items of [
    { library: [item, item] },
    { libraryItems: [{ elements: item }, { elements: item }] },
  ]) {
    const { shapes } = await opened(JSON.stringify({ type: 'excalidrawlib', ...items }))
    expect(shapes.map(({ x }) => x)).toEqual([0, 10, 290, 300])
    expect(new Set(shapes.map(({ groups }) => groups.join())).size).toBe(2)
  }
})

describe('one scene gives the same shapes from', () => {
  const json = scene([text('t', 'Größe 日本 💡')])
  const wrapper = JSON.stringify({
    encoding: 'bstring',
    compressed: true,
    encoded: deflateSync(json).toString('latin1'),
  })
  const svg = (version: string, payload: Buffer) =>
    `<svg xmlns="http://www.w3.org/2000/svg"><!-- payload-type:application/vnd.excalidraw+json -->${version}<!-- payload-start -->\n${payload.toString('base64')}<!-- payload-end --></svg>`
  const chunk = (type: string, data: string) => {
    const bytes = Buffer.from(`....${type}${data}....`, 'latin1')
    bytes.writeUInt32BE(data.length)
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4)
    return bytes
  }
  const note = (language: string, block: string) =>
    `---\nexcalidraw-plugin: parsed\n---\n\`\`\`json\n{}\n\`\`\`\n%%\n## Drawing\n\`\`\`${language}\n${block}\n\`\`\`\n%%`
  const compressed = note('compressed-json', LZString.compressToBase64(json).replace(/.{64}/g, '$&\n\n'))

  test.each<[string, BlobPart]>([
    [
      'a byte order mark and CRLF',
      `\ufeff${JSON.stringify(JSON.parse(json), null, 2).replaceAll('\n', '\r\n')}`,
    ],
    ['the clipboard', json.replace('"excalidraw"', '"excalidraw/clipboard"')],
    ['an SVG', svg('<!-- payload-version:2 -->', Buffer.from(wrapper, 'latin1'))],
    ['the oldest SVG', svg('', Buffer.from(json))],
    [
      'a PNG',
      Buffer.concat([
        Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
        chunk('tEXt', `application/vnd.excalidraw+json\0${wrapper}`),
        chunk('IEND', ''),
      ]),
    ],
    ['an Obsidian note', note('json', json)],
    ['a compressed Obsidian note', compressed],
    ['an Obsidian note with CRLF', compressed.replaceAll('\n', '\r\n')],
  ])('%s', async (_, file) => {
    expect((await opened(file)).shapes).toMatchObject([{ type: 'text', text: 'Größe 日本 💡' }])
  })
})

test('the bounded LZ-String reader agrees with the library', () => {
  const texts = fc.oneof(
    fc.string({ unit: 'binary', size: 'large' }),
    fc.string({ unit: fc.constantFrom('a', 'b'), size: 'xlarge' }),
  )
  const agrees = (text: string) => unpackLzString(LZString.compressToBase64(text), Infinity) === text
  fc.assert(fc.property(texts, agrees), { seed: 1, numRuns: 200 })
})

test('an export ties labels and arrows from both sides, as Excalidraw needs', async () => {
  const { elements, files } = JSON.parse(await (await writeExcalidraw(everyShape(), UNWATCHED)).text())
  const byId = Object.fromEntries(elements.map((element: { id: string }) => [element.id, element]))
  expect(byId.a.boundElements).toEqual([
    { id: 'arrow', type: 'arrow' },
    { id: 'a-label', type: 'text' },
  ])
  expect(byId['a-label']).toMatchObject({ containerId: 'a', originalText: 'Größe', frameId: 'frame' })
  expect(byId.arrow).toMatchObject({ startBinding: { elementId: 'a' }, endArrowhead: 'triangle' })
  expect(byId.arrow.points[0]).toEqual([0, 0])
  expect(byId.image).toMatchObject({ scale: [-1, 1], crop: { x: 100, width: 200, naturalWidth: 400 } })
  expect(Object.keys(files)).toEqual([byId.image.fileId])
})

test('a board that goes out to Excalidraw comes back looking the same', async () => {
  const original = everyShape()
  const { shapes, notices } = await opened(await writeExcalidraw(original, UNWATCHED))
  const known = original.shapes.filter(({ id }) => id !== 'later')
  expect(notices).toEqual({})
  expect(shapes.slice(0, -1)).toMatchObject(
    known.map(({ type, text, angle, locked, link, crop, author, flipX, x, width, height }) => ({
      ...{ type, text, angle, locked, link, crop, author, flipX },
      x: expect.closeTo(x, 0),
      width: expect.closeTo(width, 0),
      height: expect.closeTo(height, 0),
    })),
  )
})

test('Excalidraw’s sticky notes come in as notes', async () => {
  const sticky = box('n', { type: 'stickynote', height: 200, backgroundColor: '#ffdf6b' })
  const { shapes, notices } = await opened(scene([sticky, text('t', 'Ship it', { containerId: 'n' })]))
  expect(shapes).toMatchObject([{ type: 'note', text: 'Ship it', fill: '#ffdf6b', width: 200 }])
  expect(notices).toEqual({})
})

test.each(['left', 'right'])('Arabic that is flush %s stays so, coming in and going out', async (side) => {
  const { shapes } = await opened(
    scene([text('t', 'صباح الخير يا صديقي\nنعم', { textAlign: side, fontSize: 12 })]),
  )
  const { x, width } = shapes[0]!
  expect(side === 'left' ? x : x + width).toBeCloseTo(side === 'left' ? 0 : 200)
  const [long, short] = shapes[0]!.label!.lines
  expect(short!.x).toBeCloseTo(side === 'left' ? long!.x : long!.x + long!.width - short!.width)
  const written = await writeExcalidraw({ shapes, pictures: new Map() }, UNWATCHED)
  expect(JSON.parse(await written.text()).elements).toMatchObject([{ textAlign: side }])
})

test.each([
  ['line', 'coordinates', { x: 4e14, points: path(0, 0, -8e14, 30) }],
  ['freedraw', 'coordinates', { points: path(0, 0, 1e12, 0) }],
  ['ellipse', 'coordinates', { width: 1e300 }],
  ['line', 'points', { points: Array(10_001).fill([0, 0]) }],
])('a runaway %s is left out for its %s, and the rest comes in', async (type, reason, fields) => {
  const { shapes, notices } = await opened(scene([box('a'), box('b', { type, ...fields })]))
  expect(shapes).toMatchObject([{ type: 'rectangle' }])
  expect(notices).toEqual({ [reason]: 1 })
})

test('an arrow’s label breaks where it did, and stays as typed if that gives the same lines', async () => {
  async function labelled(shown: string, length: number) {
    const label = text('t', shown, {
      originalText: shown.replaceAll('\n', ' '),
      containerId: 'a',
      lineHeight: 1.25,
    })
    return (await opened(scene([box('a', { type: 'arrow', points: path(0, 0, length, 0) }), label])))
      .shapes[0]!
  }
  const narrow = await labelled('sends the\nsigned\norder', 600)
  expect(narrow.label!.lines.map(({ text }) => text)).toEqual(['sends the', 'signed', 'order'])
  expect((await labelled('sends the signed order\nback', 100)).text).toBe('sends the signed order back')
})

test('the shorthand for labels and arrow ends is understood', async () => {
  const { shapes } = await opened(
    scene([
      box('a', { label: { text: 'Start', fontSize: 16 } }),
      { type: 'ellipse', x: 400, label: { text: 'End' } },
      { type: 'arrow', x: 200, y: 50, width: 200, start: { id: 'a' }, label: { text: 'then' } },
    ]),
  )
  expect(shapes).toMatchObject([
    { text: 'Start', fontSize: 16, align: 'center', verticalAlign: 'center' },
    { text: 'End', width: 100, height: 100 },
    { text: 'then', height: 0, start: { shape: shapes[0]!.id } },
  ])
})
