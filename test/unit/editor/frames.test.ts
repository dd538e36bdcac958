import { describe, expect, test } from 'vitest'
import { framesInOrder, slidesOf } from '../../../app/core/board/frame-order'
import { overlaps } from '../../../app/core/board/geometry/bounds'
import { removeShapes } from '../../../app/core/scripting/edits'
import { pasteShapes, pasteText } from '../../../app/editor/actions/clipboard'
import { addNextPage, reorderFrame } from '../../../app/editor/actions/frames'
import { addTemplate, templates } from '../workshop/templates'
import { path, syncedEditors, TestEditor } from './test-editor'

const frame = (app, x, y, width, height, more = {}) =>
  app.box(x, y, width, height, { type: 'frame', fill: 'none', ...more })
const arrow = (app, from, to) => {
  const end = (shape) => ({ shape, anchor: { x: 0.5, y: 0.5 }, exact: false })
  const points = [
    { x: 0, y: 0 },
    { x: 1, y: 0 },
  ]
  return app.board.edit((edit) =>
    edit.add([{ type: 'arrow', points, start: end(from), end: end(to), frame: null }]),
  )[0]
}
const names = (frames) => frames.map(({ text }) => text).join('')

describe('nesting', () => {
  test('a frame that is drawn in a locked template takes the notes that it surrounds, and leaves them there', () => {
    const app = new TestEditor()
    const column = frame(app, 0, 0, 600, 500, { locked: true })
    const [inside, outside] = [app.box(60, 60), app.box(400, 60)]
    const cluster = app.draw('F', path('30,30 250,200'), { mod: true })
    expect([cluster, inside, outside].map((id) => app.shape(id).frame)).toEqual([column, cluster, column])
    app.select(cluster).press('Shift+ArrowDown')
    expect([app.shape(inside).y, app.shape(outside).y]).toEqual([70, 60])
    expect(app.run('arrange.removeFrame').shape(inside).frame).toBe(column)
  })

  test('a frame nests in one that it is moved into, but not in its own content or its twin', () => {
    const app = new TestEditor()
    const [outer, twin, inner] = [
      frame(app, 0, 0, 600, 500),
      frame(app, 0, 900, 600, 500),
      frame(app, 900, 0, 200, 200),
    ]
    const put = (id, patch) => app.board.edit((edit) => edit.update(id, patch))
    put(inner, { x: 200, y: 150 })
    put(outer, { x: 1 })
    put(twin, { x: 1, y: 0 })
    expect([inner, outer, twin].map((id) => app.shape(id).frame)).toEqual([outer, null, null])
    put(inner, { x: 2000 })
    expect(app.shape(inner).frame).toBe(null)
  })

  test('a frame that grows over its neighbour’s notes leaves them alone', () => {
    const app = new TestEditor()
    const [mine, theirs] = [frame(app, 0, 0, 300, 300), frame(app, 400, 0, 300, 300)]
    const note = app.box(420, 20)
    app.board.edit((edit) => edit.update(mine, { width: 560 }))
    expect(app.shape(note).frame).toBe(theirs)
  })

  test('Frame the selection names a cluster in a template, in one undo step', () => {
    const app = new TestEditor()
    addTemplate(app.editor, templates()[0])
    const [, column] = framesInOrder(app.board)
    const notes = [app.box(column.x + 5, column.y + 200), app.box(column.x + 200, column.y + 200)]
    app.select(...notes).press('Mod+Alt+G')
    const cluster = app.editor.text.current.get().shape
    expect([cluster.frame, ...notes.map((id) => app.shape(id).frame)]).toEqual([
      column.id,
      cluster.id,
      cluster.id,
    ])
    app.press('Escape', 'Mod+Z')
    expect([app.shape(cluster.id), app.shape(notes[0]).frame]).toEqual([undefined, column.id])
  })

  test('framing a card frames its column', () => {
    const app = new TestEditor()
    app.board.edit((edit) =>
      edit.add([
        { id: 'column', type: 'column', width: 240, height: 400 },
        { id: 'card', type: 'note', x: 10, y: 60, width: 200, height: 80, frame: 'column' },
      ]),
    )
    app.select('card').press('Mod+Alt+G')
    const around = app.editor.text.current.get().shape
    expect([app.shape('card').frame, app.shape('column').frame]).toEqual(['column', around.id])
  })

  test('a stored frame clips as it always did, through a frame within it that does not', () => {
    const app = new TestEditor()
    const stored = frame(app, 0, 0, 300, 300)
    const inner = app.draw('F', path('100,100 290,290'), { mod: true })
    const box = app.box(220, 150)
    expect(app.shape(box)).toMatchObject({ frame: inner, clip: { minX: 0, maxX: 300 } })
    expect(app.select(stored).run('arrange.clip').shape(box).clip).toBe(null)
  })
})

describe('copies and deletions', () => {
  test('an arrow goes with the frame that holds both of its shapes', () => {
    const app = new TestEditor()
    const page = frame(app, 0, 0, 500, 300)
    const [from, to, beyond] = [app.box(20, 20), app.box(300, 20), app.box(20, 600)]
    const [, leaving] = [arrow(app, from, to), arrow(app, from, beyond)]
    app.select(page).press('Mod+D')
    const [copy] = app.selected
    const copied = app.shapes.filter(({ start }) => start && app.shape(start.shape).frame === copy)
    expect(copied.map(({ end }) => app.shape(end.shape).frame)).toEqual([copy])
    expect(
      app
        .press('Delete')
        .select(page)
        .press('Delete')
        .shapes.map(({ id }) => id),
    ).toEqual([beyond, leaving])
  })

  test('a duplicate passes its neighbours, and takes nothing of its original’s', () => {
    const app = new TestEditor()
    const [page, next] = [frame(app, 0, 0, 500, 300), frame(app, 580, 0, 500, 300)]
    const note = app.box(20, 20)
    const [copy] = app.select(page).press('Mod+D').selected
    expect([page, next].some((id) => overlaps(app.shape(id), app.shape(copy)))).toBe(false)
    expect([app.shape(copy).y, app.shape(note).frame, app.board.childrenOf(copy).length]).toEqual([
      0,
      page,
      1,
    ])
  })

  test('pasting again in one place hides nothing', () => {
    const app = new TestEditor()
    app.select(app.box(0, 0)).run('edit.copy')
    for (let times = 0; times < 4; times++) {
      pasteShapes(app.editor, app.heard.copy[0], { x: 500, y: 300 })
      pasteText(app.editor, 'Again', { x: 500, y: 3000 })
    }
    expect(app.shapes.map((shape) => app.board.search(shape).length)).toEqual(Array(9).fill(1))
  })

  test.each([
    ['the editor', (app, id) => app.select(id).press('Delete')],
    ['a script', (app, id) => removeShapes(app.board, [id])],
  ])('%s leaves a locked frame within a deleted one, with all that it holds', (_, remove) => {
    const app = new TestEditor()
    const [outer, locked] = [frame(app, 0, 0, 900, 600), frame(app, 50, 50, 300, 300, { locked: true })]
    const [kept] = [app.box(80, 80), app.box(600, 80)]
    remove(app, outer)
    expect(app.shapes.map(({ id, frame }) => [id, frame])).toEqual([
      [locked, null],
      [kept, locked],
    ])
  })
})

describe('the order of pages', () => {
  const pages = (app) => [...'abcd'].map((text, index) => frame(app, index * 400, 0, 300, 200, { text }))

  test('it is the reading order until someone chooses, and a new page comes last', () => {
    const app = new TestEditor()
    const [a, , , d] = pages(app)
    frame(app, 20, 40, 100, 100, { text: 'i' })
    reorderFrame(app.board, app.shape(d), 0)
    app.board.edit((edit) => edit.update(a, { skipped: true }))
    expect([names(framesInOrder(app.board)), names(slidesOf(app.board))]).toEqual(['daibc', 'dibc'])
    const added = addNextPage(app.editor)
    expect(framesInOrder(app.board).at(-1)).toMatchObject({
      id: added,
      width: 300,
      height: 200,
      y: 0,
      clips: false,
    })
    expect(app.board.search(app.shape(added))).toHaveLength(1)
    expect(names(framesInOrder(app.press('Mod+Z', 'Mod+Z', 'Mod+Z').board))).toBe('aibcd')
  })

  test('two people’s moves both hold', () => {
    const editors = syncedEditors(2)
    const [mine, theirs] = editors
    const [a, b, c, d] = pages(mine)
    reorderFrame(mine.board, mine.shape(b), 0)
    editors.apart(() => {
      reorderFrame(mine.board, mine.shape(a), 3)
      reorderFrame(theirs.board, theirs.shape(d), 0)
    })
    for (const { board } of editors) expect(framesInOrder(board).map(({ id }) => id)).toEqual([d, b, c, a])
  })
})
