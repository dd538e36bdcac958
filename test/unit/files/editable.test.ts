import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { DEFAULT_LOOK } from '../../../app/core/files/export/request'
import { writeFile } from '../../../app/core/files/export/write-file'
import { writeMeshboard } from '../../../app/core/files/meshboard'
import { carriedBy } from '../../../app/core/files/carried-shapes'
import { UNWATCHED } from '../../../app/core/files/job'
import { newBoard, opened } from './harness'

const pngOf = (side) => new Blob([PNG.sync.write(new PNG({ width: side, height: side }))])
const comments = [{ id: 'c', author: 'Ben', text: 'Secret', number: 1, resolved: false }]

async function exported(format, editable = true) {
  const board = newBoard()
  const image = { blob: 'photo', width: 9, height: 9 }
  board.edit((edit) =>
    edit.add([
      { id: 'frame', type: 'frame', width: 500, height: 300, text: 'Plan' },
      { type: 'cylinder', x: 10, y: 10, width: 200, height: 100, text: 'Größe', comments, votes: 2 },
      {
        type: 'image',
        x: 10,
        y: 150,
        width: 50,
        height: 50,
        image,
        crop: { x: 0, y: 0, width: 0.5, height: 0.5 },
      },
      { type: 'text', x: 480, y: 10, text: 'Mostly outside', align: 'start' },
    ]),
  )
  const excerpt = { title: 'Plan', shapes: board.all(), frame: board.get('frame') }
  const ports = {
    get: async () => pngOf(9),
    printers: { fonts: [], meshboard: writeMeshboard, png: () => pngOf(4) },
  }
  return writeFile(format, excerpt, { ...DEFAULT_LOOK, editable }, ports, UNWATCHED)
}

test.each(['svg', 'png'])('an editable %s opens as the shapes that it shows, and no more', async (format) => {
  const { content, notices } = await exported(format)
  const { shapes, pictures } = await opened(content)

  expect(shapes).toMatchObject([
    { text: 'Plan' },
    { type: 'cylinder', text: 'Größe', comments: [], votes: 0 },
    { crop: null },
  ])
  expect([...pictures.values()].map(({ size }) => size)).toEqual([pngOf(4).size])
  expect(notices.cutOff).toBe(1)
})

test('an editable PNG is still a sound PNG, and an ordinary export carries nothing', async () => {
  const { content } = await exported('png')
  expect(PNG.sync.read(Buffer.from(await content.arrayBuffer())).width).toBe(4)
  expect(await carriedBy((await exported('svg', false)).content, 'image/svg+xml')).toBeUndefined()
})
