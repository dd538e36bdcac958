import { expect, test } from 'vitest'
import { overlaps, unionOf } from '../../../app/core/board/geometry/bounds'
import { looseDrawing } from '../../../app/core/files/drawing'
import { mindMapFrom } from '../../../app/core/files/import/outline'
import { place } from '../../../app/core/files/import/placing'
import { tableFromCells } from '../../../app/core/files/import/table'
import { newId } from '../../../app/core/board/new-id'
import { team } from '../editor/containers'

const PASTES = {
  picture: () =>
    looseDrawing([
      { id: newId(), type: 'image', width: 300, height: 200, image: { blob: 'a', width: 3, height: 2 } },
    ]),
  table: () =>
    tableFromCells([
      ['a', 'b'],
      ['c', 'many words that make the row grow tall '.repeat(4)],
    ]),
  'mind map': () => mindMapFrom([0, 1, 2, 1].map((indent) => ({ text: 'a topic', indent }))),
}

test.each(Object.entries(PASTES))(
  'a %s that is pasted three times at one point hides nothing',
  async (_, make) => {
    const [{ board }] = team()
    const taken = []
    for (let turn = 0; turn < 3; turn++) {
      const { drawings } = await place([make()], board, { x: 50, y: 70 })
      const bounds = unionOf(board.getMany(board.edit((edit) => edit.add(drawings[0].shapes))))
      expect(taken.filter((earlier) => overlaps(earlier, bounds))).toEqual([])
      taken.push(bounds)
    }
  },
)
