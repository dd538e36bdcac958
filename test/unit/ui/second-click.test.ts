import { expect, test } from 'vitest'
import { ignoreSecondClicks } from '../../../app/ui/kit/second-click'

function button(attribute?) {
  const element = { closest: () => element, hasAttribute: (name) => name === attribute }
  return element
}
const canvas = { closest: () => null }

/** Gives a way to click, which says which of the press and the click got through. */
function pointer(pointerType) {
  const listeners = {}
  ignoreSecondClicks({ addEventListener: (type, listener) => (listeners[type] = listener) })
  return (target, timeStamp, detail = 1, clientX = 0) =>
    ['pointerdown', 'click'].filter((type) => {
      let isThrough = true
      const stopImmediatePropagation = () => (isThrough = false)
      const where = { target, clientX, clientY: 0 }
      listeners[type]({
        ...where,
        pointerType,
        timeStamp,
        detail,
        preventDefault() {},
        stopImmediatePropagation,
      })
      return isThrough
    })
}

test('a double click acts once, on the same button or on one that slid under it', () => {
  const [click, admit] = [pointer('mouse'), button()]
  expect(click(admit, 0)).toContain('click')
  expect(click(admit, 100, 2)).not.toContain('click')
  expect(click(button(), 200, 3)).not.toContain('click')
  expect(click(button(), 2000)).toContain('click')
})

test('so does a double tap, which a phone may not count', () => {
  const tap = pointer('touch')
  tap(button(), 0)
  expect(tap(button(), 200, 1, 10)).not.toContain('click')
  expect(tap(button(), 300, 1, 60)).toContain('click')
})

test('the second click does not draw on the canvas that the first uncovered', () => {
  const click = pointer('mouse')
  click(button(), 0)
  expect(click(canvas, 150, 2)).toEqual([])
  expect([click(canvas, 1000), click(canvas, 1100, 2)].flat()).toHaveLength(4)
})

test('Undo takes every click, unless the first was on something else', () => {
  const [click, undo] = [pointer('mouse'), button('data-repeats')]
  for (const count of [1, 2, 3]) expect(click(undo, count * 100, count)).toContain('click')
  click(button(), 2000)
  expect(click(undo, 2100, 2)).not.toContain('click')
})
