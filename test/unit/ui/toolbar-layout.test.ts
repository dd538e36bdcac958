import { expect, test } from 'vitest'
import { TOOL_IDS } from '../../../app/editor/tool-ids'
import { layOutToolbar } from '../../../app/ui/chrome/toolbar-layout'

const ids = [...TOOL_IDS.map((id) => `tool.${id}`), 'files.image', 'tool.unranked']

test('at any width every tool is in exactly one place, and the buttons fit', () => {
  for (let room = 2; room < 40; room++) {
    for (const recent of [undefined, ...ids]) {
      const { shown, overflow } = layOutToolbar(ids, room, recent)
      expect([...shown, ...overflow].sort()).toEqual(ids.toSorted())
      expect(shown.length + Math.sign(overflow.length)).toBeLessThanOrEqual(room)
      if (recent) expect(shown).toContain(recent)
    }
  }
})

test('choosing from the menu moves none of the other buttons', () => {
  const before = layOutToolbar(ids, 8, undefined).shown
  const after = layOutToolbar(ids, 8, 'tool.lasso').shown
  expect(after).toEqual([...before.slice(0, -1), 'tool.lasso'])
})

test('a viewer’s few tools need no menu', () => {
  expect(layOutToolbar(['tool.hand', 'tool.select'], 6, undefined)).toEqual({
    shown: ['tool.select', 'tool.hand'],
    overflow: [],
  })
})
