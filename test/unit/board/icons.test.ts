import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { iconFiles } from '../../../scripts/icon-sets'
import { figuresOf } from '../../../app/core/board/drawing/appearance'
import { flatten } from '../../../app/core/board/geometry/path'
import { readLayers } from '../../../app/core/board/kinds/icon-layers'
import { stencilForms } from '../../../app/core/board/kinds/stencil'
import { LIMITS } from '../../../app/core/board/shape'
import { readExcalidraw } from '../../../app/core/files/excalidraw/read'
import { writeExcalidraw } from '../../../app/core/files/excalidraw/write'
import { UNWATCHED } from '../../../app/core/files/job'
import { findIcons } from '../../../app/core/icons/catalogue'
import { artFromSvg } from '../../../app/core/icons/from-svg'
import { syncedEditors } from '../editor/test-editor'

const files = iconFiles()
const index = JSON.parse(files.get('index.json'))
const artOf = ([name, file]) => artFromSvg(name, JSON.parse(files.get(`${file}.json`))[name])
const find = (set, query) => findIcons(index[set], query)[0]
const LIGHT = { theme: 'light', scale: 1 }

function withIcon(icon, more = {}) {
  const [mine, theirs] = syncedEditors(2)
  const [id] = mine.board.edit((edit) =>
    edit.add([{ type: 'icon', icon, x: 0, y: 0, width: 64, height: 64, ...more }]),
  )
  return theirs.shape(id)
}

beforeAll(() => stencilForms.fetch())

test('there are over 5,000 icons, and a sample of them fit in a shape and are read back whole', () => {
  const all = Object.values(index).flat()
  expect(all.length).toBeGreaterThan(5000)
  for (const entry of all.filter((_, at) => at % 25 === 0)) {
    const art = artOf(entry)
    expect.soft(art.layers.length, entry[0]).toBeLessThanOrEqual(LIMITS.iconLength)
    expect.soft(readLayers(art.layers, art).length, entry[0]).toBe(art.layers.split('\n').length)
  }
})

test('a search puts the plain name first', () => {
  expect([find('symbols', 'Database')[0], find('logos', 'aws s3')[0], find('emoji', 'rock')[0]]).toEqual([
    'database',
    'aws-s3',
    'rock',
  ])
})

test('a colleague gets an icon with its colour, and its box holds its label', () => {
  const shape = withIcon(artOf(find('symbols', 'server')), { stroke: 'red', text: 'API' })
  expect(new Set(figuresOf(shape, LIGHT).map(({ stroke }) => stroke))).toEqual(new Set(['#d92d35']))
  expect(shape.label.y).toBeGreaterThan(64)
  expect(shape.height).toBeCloseTo(shape.label.y + shape.label.height)
})

test('a hole that the even-odd rule makes is wound the other way', () => {
  const art = artFromSvg('ring', {
    body: '<path fill-rule="evenodd" d="M0 0h10v10H0zM2 2h6v6H2z"/>',
    width: 10,
    height: 10,
  })
  expect(art.layers).toBe('ink none 100 M0 0L1000 0L1000 1000L0 1000ZM200 800L800 800L800 200L200 200Z')
})

test('whatever a peer writes as geometry is painted within the bounds of its shape, or not at all', () => {
  const piece = fc.constantFrom(
    'M1 2',
    'L99999999 -5',
    'C1 2 3 4 5 6',
    'C1',
    'Z',
    '-',
    ' ',
    '"/><script>',
    '\nink #ff0000 9999 M0 0',
  )
  const property = fc.property(fc.array(piece), (pieces) => {
    const shape = withIcon({
      name: '',
      width: 1000,
      height: 1000,
      layers: `ink none 0 M0 0${pieces.join('')}`,
    })
    const points = figuresOf(shape, LIGHT).flatMap(({ trace }) => flatten(trace).flat())
    return points.every(
      ({ x, y }) => x >= shape.minX && x <= shape.maxX && y >= shape.minY && y <= shape.maxY,
    )
  })
  fc.assert(property, { seed: 16, numRuns: 60 })
  expect(() =>
    withIcon({ name: '', width: 10, height: 10, layers: 'x'.repeat(LIMITS.iconLength + 1) }),
  ).toThrow('icon')
})

test('an icon is a picture in an Excalidraw file, and comes back as an icon', async () => {
  const shape = withIcon(artOf(find('logos', 'redis')), { stroke: 'blue' })
  const json = JSON.parse(
    await (await writeExcalidraw({ shapes: [shape], pictures: new Map() }, UNWATCHED)).text(),
  )
  expect(json.files[json.elements[0].fileId].mimeType).toBe('image/svg+xml')
  expect(readExcalidraw(json).shapes).toMatchObject([{ type: 'icon', icon: shape.icon, stroke: 'blue' }])
})
