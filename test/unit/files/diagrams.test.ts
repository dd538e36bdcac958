import { describe, expect, test } from 'vitest'
import { pointsOf } from '../../../app/core/board/placement'
import { htmlWords } from '../../../app/core/files/diagrams/html-words'
import { CANVAS, DRAWIO, model, mxfile, OLD_TLDRAW, packed, TLDRAW, vertex } from './diagram-files'
import { opened, reasonFor } from './harness'

/** Each shape's kind and words, and the words of what holds it and of what it joins. */
async function outline(content) {
  const { board, shapes } = await opened(content)
  const wordsOf = (id) => board.get(id)?.text
  return shapes
    .map(({ type, text, frame, start, end }) =>
      [
        type,
        text,
        frame && `in ${wordsOf(frame)}`,
        start && `from ${wordsOf(start.shape)}`,
        end && `to ${wordsOf(end.shape)}`,
      ]
        .filter(Boolean)
        .join(' '),
    )
    .sort()
}

describe('draw.io', () => {
  test('containers nest, labels keep their formatting, and edges stay tied', async () => {
    const { shapes, notices } = await opened(DRAWIO)
    const saying = (text) => shapes.find((shape) => shape.text.startsWith(text))

    expect((await outline(DRAWIO)).map((line) => line.replace(' in Cloud from', ' from'))).toEqual([
      'arrow calls from Balancer to Größe\n<v2>',
      'arrow reads from Größe\n<v2> to db',
      'cylinder db in Cloud',
      'frame Cloud',
      'frame Zone in Cloud',
      'rectangle Balancer',
      'rectangle Größe\n<v2> in Zone',
    ])
    expect(saying('Größe')).toMatchObject({
      x: 120,
      y: 160,
      runs: [{ length: 5, bold: true }, { length: 5 }],
    })
    expect(saying('db').fill).toBe('#dae8fc')
    expect(pointsOf(saying('reads'))).toEqual([
      { x: 170, y: 220 },
      { x: 170, y: 400 },
      { x: 500, y: 400 },
    ])
    expect([saying('Balancer').width, saying('reads').endHead, notices]).toEqual([
      120,
      'many',
      { standIn: 1 },
    ])
  })

  const png = (text) => {
    const length = Buffer.alloc(4)
    length.writeUInt32BE(text.length)
    return Buffer.concat([
      Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
      length,
      Buffer.from(`tEXt${text}....\0\0\0\0IEND....`),
    ])
  }
  const escaped = (xml) =>
    xml.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;')
  test.each([
    ['compressed', mxfile(packed(DRAWIO))],
    [
      'with a BOM and Windows line ends',
      `\ufeff<?xml version="1.0"?>\r\n${mxfile(DRAWIO).replaceAll('\n', '\r\n')}`,
    ],
    ['in an SVG', `<svg xmlns="http://www.w3.org/2000/svg" content="${escaped(mxfile(DRAWIO))}"><g/></svg>`],
    ['in a PNG', png(`mxfile\0${encodeURIComponent(mxfile(packed(DRAWIO)))}`)],
  ])('it reads the same %s', async (_, file) => expect(await outline(file)).toEqual(await outline(DRAWIO)))

  test('each page becomes a frame', async () => {
    const page = (name) => model(vertex(name, '', [0, 0, 100, 50]))
    expect(await outline(mxfile(page('a'), packed(page('b'))))).toEqual([
      'frame Page 1',
      'frame Page 2',
      'rectangle a in Page 1',
      'rectangle b in Page 2',
    ])
  })

  test('a class is one shape, and cells that hold each other still arrive', async () => {
    const rows = [
      vertex('id', 'text', [0, 30, 99, 20], 'id', 'C'),
      vertex('l', 'line', [0, 50, 99, 8], '', 'C'),
      vertex('pay()', 'text', [0, 60, 99, 20], 'pay()', 'C'),
    ]
    const ring = [vertex('a', '', [300, 0, 50, 50], 'a', 'b'), vertex('b', '', [300, 0, 50, 50], 'b', 'a')]
    expect(
      await outline(model(vertex('C', 'swimlane;childLayout=stackLayout', [0, 0, 99, 99]), ...rows, ...ring)),
    ).toEqual(['class C\n\nid\n\npay()', 'rectangle a', 'rectangle b'])
  })

  test('a bad file is refused with its cause', async () => {
    const deep = `<mxfile>${'<a>'.repeat(100)}${'</a>'.repeat(100)}</mxfile>`
    const files = [
      mxfile(DRAWIO).slice(0, 400),
      mxfile('no base64!'),
      deep,
      Buffer.from(`\ufeff${DRAWIO}`, 'utf16le'),
    ]
    expect(await Promise.all(files.map(reasonFor))).toEqual(['truncated', 'damaged', 'depth', 'encoding'])
  })

  test('a label’s script is not shown, and only safe links are kept', () => {
    const { text, runs } = htmlWords(
      '<script>go()</script><ul><li><a href="javascript:go()">a</a></li></ul><img src=x>',
    )
    expect([text, runs]).toEqual(['a', [{ length: 1, block: 'bullet' }]])
  })
})

test('tldraw’s shapes arrive with ties and words of either age, and nothing is fetched', async () => {
  const { shapes, pictures } = await opened(TLDRAW)
  expect(await outline(TLDRAW)).toEqual([
    'arrow next from Bold to Old words',
    'cloud Bold in Plan',
    'frame Plan',
    'image',
    'line',
    'note Old words',
    'pen',
  ])
  expect(shapes.find(({ type }) => type === 'cloud')).toMatchObject({
    x: 120,
    y: 130,
    runs: [{ bold: true }],
  })
  expect(shapes.find(({ ink }) => ink)).toMatchObject({ x: 1001, y: 1002, width: 2, height: 1 })
  expect(pictures.size).toBe(0)
})

test('a document of tldraw 1 opens', async () => {
  expect(await outline(OLD_TLDRAW)).toEqual(['arrow to Round', 'ellipse Round', 'pen'])
})

test('a JSON Canvas keeps its Markdown, groups and edges', async () => {
  const { shapes, notices } = await opened(CANVAS)
  expect(await outline(CANVAS)).toEqual([
    'arrow then from Aim\nShip it to javascript:alert(1)',
    'frame Now',
    'rectangle Aim\nShip it in Now',
    'rectangle javascript:alert(1)',
  ])
  expect([shapes.some(({ link }) => link), notices]).toEqual([false, { link: 1 }])
})
