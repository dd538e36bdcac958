import { create, int32 } from 'lib0/prng'
import { describe, expect, test } from 'vitest'
import { around, widthOf } from '../../../app/core/board/geometry/bounds'
import { packInk } from '../../../app/core/board/ink'
import { Arranger } from '../../../app/render/arrangement'
import { Scene } from '../../../app/render/scene'
import { withoutBuried } from '../../../app/render/tiles/buried'
import { TestEditor } from '../editor/test-editor'

describe('a stroke that the eraser is cutting', () => {
  function cutting() {
    const app = new TestEditor()
    const samples = Array.from({ length: 5000 }, (_, at) => ({ x: at / 5, y: at % 2, pressure: 0.5 }))
    app.board.edit((edit) => edit.add([{ type: 'pen', ...packInk(samples) }]))
    const scene = new Scene(app.board)
    const damage = () => {
      scene.override(new Arranger(app.board).arrange(app.editor.overlay.get()).overrides)
      return scene.takeDamage().areas
    }
    app.press('E', 'Shift+E').trace([[500, -40], [500, 40]]) // prettier-ignore
    return { app, scene, damage }
  }

  test('is painted again only near the eraser, with a gap', () => {
    const { scene, damage } = cutting()
    expect(Math.max(...damage().map(widthOf))).toBeLessThan(60)
    const [left, right, ...others] = scene.search(around({ x: 500, y: 0 }, 30))
    expect([others, left.width < 40, right.width < 40]).toEqual([[], true, true])
    expect(right.x - (left.x + left.width)).toBeGreaterThan(16)
    expect(damage()).toEqual([])
  })

  test('is whole again after Escape', () => {
    const { app, scene, damage } = cutting()
    damage()
    app.press('Escape')
    expect(damage()).toEqual([app.last])
    expect(scene.search(around({ x: 500, y: 0 }, 30))).toEqual([app.last])
  })

  test('goes from the screen, and stays gone, when a colleague deletes it', () => {
    const { app, scene, damage } = cutting()
    damage()
    app.board.edit((edit) => edit.remove([app.last.id]))
    expect(scene.search(around({ x: 500, y: 0 }, 30))).toEqual([])
    app.pointer('up', [500, 40])
    expect(app.shapes).toEqual([])
  })
})

describe('in a heap of notes', () => {
  const TILE = { minX: 0, minY: 0, maxX: 512, maxY: 512 }
  function painted(count, fieldsAt) {
    const app = new TestEditor()
    const notes = Array.from({ length: count }, (_, at) => ({
      type: 'note',
      x: 0,
      y: 0,
      width: 200,
      height: 200,
      ...fieldsAt(at),
    }))
    app.board.edit((edit) => edit.add(notes))
    const all = app.board.within(TILE)
    return { all, shown: withoutBuried(all, TILE, 1) }
  }

  test('only the top of a pile on one spot is painted', () => {
    const { all, shown } = painted(100, () => ({}))
    expect(shown).toEqual(all.slice(-32))
  })

  test('a note is left out only if all of it lies under others', () => {
    const random = create(1)
    const { all, shown } = painted(300, () => ({ x: int32(random, 10, 290), y: int32(random, 10, 290) }))
    expect(shown.length).toBeLessThan(120)
    for (const note of all.filter((one) => !shown.includes(one))) {
      const above = all.slice(all.indexOf(note) + 1).filter((one) => shown.includes(one))
      const isUnder = (x, y) => above.some((it) => x > it.x && x < it.x + 200 && y > it.y && y < it.y + 200)
      const seen = []
      for (let x = note.minX; x <= note.maxX; x += 10.7)
        for (let y = note.minY; y <= note.maxY; y += 10.7) if (!isUnder(x, y)) seen.push([x, y])
      expect(seen).toEqual([])
    }
  })

  test.each([{ opacity: 0.9 }, { fill: '#ff000080' }, { angle: 0.3 }])(
    'notes with %j hide none',
    (fields) => {
      expect(painted(40, () => fields).shown).toHaveLength(40)
    },
  )
})
