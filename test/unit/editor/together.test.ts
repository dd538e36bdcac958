import { describe, expect, test } from 'vitest'
import { pointsOf } from '../../../app/core/board/placement'
import { path, syncedEditors } from './test-editor'

function pair() {
  const editors = syncedEditors(2)
  const [mine, theirs] = editors
  const apart = (work) => {
    editors.apart(work)
    expect(theirs.shapes).toEqual(mine.shapes)
  }
  return { mine, theirs, apart }
}

describe('edits made at once', () => {
  test('a move, a recolour, a new width and a reorder of one shape all survive', () => {
    const { mine, theirs, apart } = pair()
    const [box] = [mine.box(0, 0), mine.box(500, 500)]
    apart(() => {
      mine.move(box, [100, 0]).style({ strokeWidth: 8 })
      theirs.select(box).style({ fill: 'green' }).run('arrange.front')
    })
    expect(mine.last).toMatchObject({ id: box, x: 100, strokeWidth: 8, fill: 'green' })
  })

  test('deleting a shape while someone binds an arrow to it leaves a sound arrow', () => {
    const { mine, theirs, apart } = pair()
    const box = mine.box(300, 0)
    apart(() => {
      mine.select(box).press('Delete')
      theirs.draw('A', path('0,30 350,30'))
    })
    expect([mine.shapes.length, mine.last.end, pointsOf(mine.last)]).toEqual([
      1,
      null,
      [
        { x: 0, y: 30 },
        { x: 294, y: 30 },
      ],
    ])
  })

  test('groupings that conflict lose no shape, and every group can still be picked and undone', () => {
    const { mine, theirs, apart } = pair()
    const [a, b, c] = [0, 200, 400].map((x) => mine.box(x, 0))
    apart(() => {
      mine.select(a, b).press('Mod+G').select(a, b, c).press('Mod+G')
      theirs.select(b, c).press('Mod+G').select(a, b, c).press('Mod+G')
    })
    expect(mine.press('Escape').click([250, 30]).selected).toHaveLength(3)
    expect(mine.press('Mod+Shift+G', 'Mod+Shift+G').shapes.map(({ groups }) => groups)).toEqual([[], [], []])
  })

  test('frames dragged onto each other make no cycle', () => {
    const { mine, theirs, apart } = pair()
    const [left, right] = [mine.draw('F', path('0,0 300,300')), mine.draw('F', path('400,0 700,300'))]
    apart(() => {
      mine.select(left).move(left, [400, 0])
      theirs.select(right).move(right, [-400, 0])
    })
    expect(mine.shapes).toMatchObject([
      { x: 400, frame: null },
      { x: 0, frame: null },
    ])
  })

  test('a note put in a frame that is meanwhile moved stays in sight', () => {
    const { mine, theirs, apart } = pair()
    const frame = mine.draw('F', path('0,0 400,400'))
    apart(() => {
      mine.move(frame, [600, 0])
      theirs.note([200, 200], 'keep me')
    })
    expect(mine.last).toMatchObject({ text: 'keep me', frame: null, clip: null })
  })

  test('two labels started on one shape both survive', () => {
    const { mine, theirs, apart } = pair()
    mine.box(0, 0, 300)
    apart(() => [mine.doubleClick([50, 30]).type('left'), theirs.doubleClick([50, 30]).type('right')])
    expect(mine.last.text).toBe('left\nright')
  })

  test('a shape deleted in the middle of someone’s drag stays deleted', () => {
    const { mine, theirs } = pair()
    const box = mine.box(0, 0)
    mine.trace(path('50,30 200,200'))
    theirs.select(box).press('Delete')
    expect(mine.pointer('move', [250, 250]).pointer('up', [250, 250]).shapes).toEqual([])
  })
})

describe('typing in one note', () => {
  function sharedNote() {
    const { mine, theirs } = pair()
    const note = mine.note([0, 0], 'aa aa')
    for (const app of [mine, theirs]) app.select(note).press('Enter')
    return { mine, theirs }
  }

  test('both keep their carets', () => {
    const { mine, theirs } = sharedNote()
    mine.selectText(1, 1)
    theirs.selectText(4, 4)
    for (const [myLetter, theirLetter] of ['a1', 'b2', 'c🎉'].map((both) => [...both])) {
      mine.type(myLetter)
      theirs.type(theirLetter)
    }
    expect([mine.last.text, theirs.last.text]).toEqual(['aabca a12🎉a', 'aabca a12🎉a'])
  })

  test('a caret that follows its own typing stays the same for colleagues, and is shown after the last key', () => {
    const { mine, theirs } = sharedNote()
    const caretOf = () => mine.editor.text.caret.get()
    const shown = () => theirs.editor.board.offsetAfter(caretOf().id, caretOf().end)
    mine.selectText(1, 1)
    mine.type('x')
    const first = caretOf()
    for (const letter of 'yz') mine.type(letter)
    expect([caretOf(), shown()]).toEqual([first, 4])
    mine.selectText(2, 2)
    expect(shown()).toBe(2)
  })

  test('a composition that lags behind the board keeps what a colleague typed meanwhile', () => {
    const { mine, theirs } = sharedNote()
    mine.editor.text.type('aa aaに', 6)
    theirs.selectText(0, 0).type('Hi ')
    mine.editor.text.type('aa aaにほ', 7)
    mine.editor.text.type('aa aa日本', 7)
    expect(theirs.last.text).toBe('Hi aa aa日本')
  })
})

describe('undo', () => {
  test('leaves a colleague’s recolour in place', () => {
    const { mine, theirs } = pair()
    const note = mine.note([100, 100])
    mine.move(note, [100, 0])
    theirs.select(note).style({ fill: 'green' })
    mine.press('Mod+Z')
    expect(theirs.shape(note)).toMatchObject({ x: 0, fill: 'green' })
  })

  test('skips a colleague’s shapes, and redo brings back one’s own', () => {
    const { mine, theirs } = pair()
    const [own, other] = [mine.box(0, 0), theirs.box(200, 0)]
    expect(mine.press('Mod+Z', 'Mod+Z').shapes.map(({ id }) => id)).toEqual([other])
    expect(mine.press('Mod+Shift+Z').shapes.map(({ id }) => id)).toEqual([own, other])
  })

  test('does not take back a move that a colleague has since replaced', () => {
    const { mine, theirs } = pair()
    const box = theirs.box(0, 0)
    mine.move(box, [100, 0])
    theirs.move(box, [0, 100])
    expect(mine.press('Mod+Z').shape(box)).toMatchObject({ x: 100, y: 100 })
  })

  test('does not remove one’s own note once a colleague has written in it', () => {
    const { mine, theirs } = pair()
    const note = mine.note([0, 0], 'mine ')
    theirs.select(note).press('Enter').type('theirs')
    mine.select(note).press('Delete', 'Mod+Z', 'Mod+Z', 'Mod+Z', 'Mod+Z')
    expect(theirs.shapes).toMatchObject([{ id: note, text: 'theirs' }])
  })
})
