import { createCanvas } from '@napi-rs/canvas'
import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { heightOf, widthOf } from '../../../app/core/board/geometry/bounds'
import { paintOf } from '../../../app/core/board/palette'
import { sheetOf } from '../../../app/core/files/export/sheets'
import { DEFAULT_LOOK, type Format } from '../../../app/core/files/export/request'
import { writeFile } from '../../../app/core/files/export/write-file'
import { importFile } from '../../../app/core/files/import/importing'
import { readFile } from '../../../app/core/files/import/read-file'
import { UNWATCHED } from '../../../app/core/files/job'
import { measureText } from '../../../app/node/files/measure'
import { printers } from '../../../app/node/files/printers'
import { readers } from '../../../app/node/files/readers'
import { everyShape } from './every-shape'
import { newBoard } from './harness'

const PICTURE = new Blob([new Uint8Array(PNG.sync.write(new PNG({ width: 8, height: 2 })))])

async function written(format: Format) {
  const ports = { get: async () => PICTURE, printers }
  return (await writeFile(format, everyShape(), DEFAULT_LOOK, ports, UNWATCHED)).content
}

test.each(['meshboard', 'excalidraw'] as const)('Node writes and reads %s, with pictures', async (format) => {
  const { shapes, pictures } = await readFile(await written(format), readers, UNWATCHED)
  expect(shapes).toHaveLength(everyShape().shapes.length)
  expect(shapes.find(({ image }) => image)?.image).toMatchObject({ width: 8, height: 2 })
  expect([...pictures.values()]).toMatchObject([{ size: PICTURE.size, type: 'image/png' }])
})

test('Node writes Markdown, CSV, and SVG with its font inside', async () => {
  expect(await (await written('markdown')).text()).toContain('- Idea 💡 (Ada)')
  expect(await (await written('csv')).text()).toContain('Idea 💡')
  expect(await (await written('svg')).text()).toMatch(
    /"Inter";src:url\(data:font\/woff2;base64,d09GMg.*Größe/s,
  )
})

test.each(['%PDF-1.7', 'GIF89a'])('a file that is cut short is refused: %s', async (head) => {
  await expect(readFile(new Blob([head]), readers, UNWATCHED)).rejects.toThrow('cut short')
})

test('Node paints a PNG, and takes a photo at the size that a board keeps', async () => {
  const png = await written('png')
  const { width, height, data } = PNG.sync.read(Buffer.from(await png.arrayBuffer()))
  const { bounds } = sheetOf(everyShape())
  expect([width, height]).toEqual([widthOf(bounds), heightOf(bounds)].map((side) => Math.round(2 * side)))
  const inNote = 4 * (Math.round(2 * (20 - bounds.minY)) * width + Math.round(2 * (720 - bounds.minX)))
  expect(`#${data.toString('hex', inNote, inNote + 3)}`).toBe(paintOf('yellow', 'note', 'light'))

  const photo = await createCanvas(10_000, 10).convertToBlob({ type: 'image/jpeg' })
  const kept = { width: 8192, height: 8, content: { type: 'image/jpeg' } }
  expect(await readers.picture(photo, false)).toMatchObject(kept)
})

test('Node measures with the bundled fonts, and knows the widths of Japanese and emoji', () => {
  expect(measureText('iiii', 'mono')).toBeCloseTo(2.4, 3)
  expect(measureText('AV', 'sans')).toBeLessThan(measureText('A', 'sans') + measureText('V', 'sans'))
  expect(measureText('Привет', 'serif', 'bold')).toBeGreaterThan(measureText('Привет', 'serif'))
  expect(measureText('「会議」のメモ', 'hand')).toBe(7)
  expect(measureText('👩‍👩‍👧👍🏽🇩🇪', 'sans')).toBe(3 * measureText('💡', 'sans'))
})

test('Node imports files into a board, each beside the last and as one undo step', async () => {
  const importer = { board: newBoard(), put: async () => 'hash', readers }
  const files = [await written('meshboard'), new File(['a;b'], 'ideas.csv')]
  const first = await importFile(files[0]!, importer, UNWATCHED)
  const second = await importFile(files[1]!, importer, UNWATCHED)
  expect(importer.board.title.get()).toBe('Every shape')
  expect(second.bounds!.minX).toBeGreaterThan(first.bounds!.maxX)
  importer.board.history.undo()
  expect(importer.board.size).toBe(first.ids.length)
})
