import { expect, test } from 'vitest'
import { blobHashOf } from '../../app/core/access/blob-hash'
import { World } from './world'

test('a colleague counts as a copy only while they have stored every picture that the board shows', async () => {
  const world = new World()
  const [ana, ben] = [await world.join('ana', 'owner'), await world.join('ben')]
  const bytes = new Uint8Array(100).fill(7)
  const show = (blob) =>
    ana.board.edit((edit) =>
      edit.add([{ type: 'image', width: 9, height: 9, image: { blob, width: 9, height: 9 } }]),
    )
  const look = () => [ana.status.copiesElsewhere, ben.opened.stored.blobs.tally.missing.get().size]

  const lost = show(blobHashOf(bytes.subarray(1)))
  await world.settle()
  await world.pass(3000)
  expect(look()).toEqual([0, 1])

  ana.board.edit((edit) => edit.remove(lost))
  await world.pass(3000)
  expect(look()).toEqual([1, 0])

  await ana.opened.stored.blobs.put(blobHashOf(bytes), new Blob([bytes], { type: 'image/png' }))
  show(blobHashOf(bytes))
  expect(await world.until(() => ana.status.copiesElsewhere === 1, 60_000, 10)).toBe(true)
  expect(await (await ben.opened.stored.database()).keys('blobs')).toEqual([blobHashOf(bytes)])
})
