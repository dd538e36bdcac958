import fc from 'fast-check'
import { expect, test } from 'vitest'
import { boundsOfBox, overlaps } from '../../../app/core/board/geometry/bounds'
import { mindMapFrom, readOutline } from '../../../app/core/files/import/outline'
import { at, freshly, keys, knob, named, ofType, team, treeOf } from './containers'

function withMap(count = 1) {
  const editors = team(count)
  keys(editors[0].run('insert.mindMap'), 'm<Tab>a<Enter>b<Tab>c<Enter>d<Enter><Enter>').select()
  return editors
}
const outlineOf = (text, html = '') => readOutline({ text, html, files: [] })

test('Tab adds a child, Enter a sibling, and an empty topic ends the run', () => {
  const [one] = withMap()
  expect(treeOf(one, 'm')).toBe('m(a b(c d))')
  one.click(at(one, 'm')).press('ArrowRight', 'ArrowDown', 'ArrowRight', 'Mod+ArrowDown')
  expect(treeOf(one, 'm')).toBe('m(a b(d c))')
})

test('keys move a branch in, out and to the other side, and a duplicate is a sibling', () => {
  const [one] = withMap()
  expect(treeOf(one.click(at(one, 'd')).press('Mod+ArrowRight'), 'm')).toBe('m(a b(c(d)))')
  expect(treeOf(one.press('Mod+ArrowLeft', 'Mod+ArrowLeft'), 'm')).toBe('m(a b(c) d)')
  expect(named(one.press('Mod+ArrowLeft'), 'd').x).toBeLessThan(named(one, 'm').x)
  expect(treeOf(one.click(at(one, 'b')).press('Mod+D'), 'm')).toBe('m(a b(c) d b(c))')
})

test('a dragged branch goes below a topic, beside one, to the other side, or becomes a map', () => {
  const [one] = withMap()
  one.drag([at(one, 'b'), at(one, 'a')])
  expect(treeOf(one, 'm')).toBe('m(a(b(c d)))')
  one.select().drag([at(one, 'd'), [at(one, 'a')[0], named(one, 'a').y - 15]])
  expect(treeOf(one, 'm')).toBe('m(d a(b(c)))')
  one.select().drag([at(one, 'a'), [named(one, 'm').x - 80, at(one, 'm')[1]]])
  expect(named(one, 'c').x).toBeLessThan(named(one, 'a').x)
  one.select().drag([at(one, 'b'), [900, 50]])
  expect([treeOf(one, 'm'), treeOf(one, 'b')]).toEqual(['m(d a)', 'b(c)'])
  expect(treeOf(one.press('Mod+Z'), 'm')).toBe('m(d a(b(c)))')
})

test('a folded branch is out of sight, is copied and deleted with its topic, and opens when it is looked for', () => {
  const [one] = withMap()
  one.click(at(one, 'b')).click(knob(one, 'fold'))
  expect(one.board.within(one.board.bounds()).map(({ text }) => text)).toEqual(['m', 'a', 'b'])
  expect(named(one, 'b').caption.lines[0].text).toBe('2')
  expect(one.editor.containers.get().copied('').text).toBe('- b\n  - c\n  - d')
  expect(one.press('Delete').shapes).toHaveLength(2)
  one.press('Mod+Z').select(named(one, 'd').id).clock.advance(1)
  expect(named(one, 'b').folded).toBe(false)
})

test('a topic that is added to a branch as someone deletes it keeps its way to the middle', () => {
  const editors = withMap(2)
  const [a, b] = editors
  editors.apart(() => {
    a.click(at(a, 'b')).press('Delete')
    keys(b.click(at(b, 'c')), '<Tab>new<Escape>')
  })
  expect(treeOf(a, 'm')).toBe('m(a b(c(new)))')
})

test('whatever two people do apart, they see one map in which no topics overlap', () => {
  const KEYS = [
    '<Tab>x<Escape>',
    '<Enter>longer<Escape>',
    '.',
    '<Delete>',
    '<Mod+Z>',
    '<Mod+ArrowUp>',
    'drag',
    'meet',
  ]
  const step = fc.tuple(fc.nat(1), fc.constantFrom(...KEYS), fc.nat(30), fc.nat(30))
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 25 }), (steps) => {
      const editors = withMap(2)
      editors.part()
      for (const [who, key, first, second] of steps) {
        const one = editors[who]
        const shown = ofType(one, 'topic').filter(({ laid }) => !laid.isHidden)
        const [topic, other] = [first, second].map((index) => shown[index % shown.length])
        if (key === 'meet') {
          editors.meet()
          editors.part()
        } else if (topic && key === 'drag') one.select().drag([one.middle(topic.id), one.middle(other.id)])
        else if (topic) keys(one.select(topic.id), key === '.' ? '<.>' : key)
      }
      editors.meet()
      const [a, b] = editors
      expect([b.shapes, freshly(a)]).toEqual([a.shapes, a.shapes])
      const rootOf = (shape) => (shape.laid.depth ? rootOf(a.shape(shape.frame)) : shape)
      const shown = a.shapes.filter(({ laid }) => !laid.isHidden)
      for (const one of shown)
        for (const other of shown)
          if (one !== other && rootOf(one) === rootOf(other))
            expect(overlaps(boundsOfBox(one), boundsOfBox(other))).toBe(false)
    }),
    { seed: 1, numRuns: 40 },
  )
})

test.each([
  ['Plan\n\tBuild\n\t\tTest\n\tShip', ''],
  ['Plan\n- Build\n  - Test\n- Ship', ''],
  ['1. Plan\n   * Build\n     * Test\n   * Ship\n', ''],
  ['', '<ul><li>Plan<ul><li>Build<ol><li>Test</li></ol></li><li>Ship</li></ul></li></ul>'],
])('an indented list becomes a mind map: %j %j', (text, html) => {
  const [one] = team()
  one.board.edit((edit) => edit.add(mindMapFrom(outlineOf(text, html)).shapes))
  expect(treeOf(one, 'Plan')).toBe('Plan(Build(Test) Ship)')
})

test.each([
  '- a\n- b\n- c',
  'Shop\n- a\n- b',
  'if (a) {\n  b()\n}',
  'def a():\n  b\n  c',
  '# Plan\n- a\n  - b',
  '- [ ] a\n  - [x] b\n- [ ] c',
])('a flat list, code or a page stays text: %j', (text) => expect(outlineOf(text)).toBeNull())

test('any indenting gives one map with every line in it', () => {
  const line = fc.tuple(fc.nat(50), fc.constantFrom(' ', '\t'))
  fc.assert(
    fc.property(fc.array(line, { maxLength: 80, size: 'max' }), (lines) => {
      const items = outlineOf(lines.map(([count, blank], at) => `${blank.repeat(count)}- w${at}`).join('\n'))
      if (!items) return
      const { shapes } = mindMapFrom(items)
      expect(shapes.filter(({ text }) => text.startsWith('w'))).toHaveLength(lines.length)
      expect(shapes.filter(({ frame }) => !frame)).toHaveLength(1)
    }),
    { seed: 1 },
  )
})
