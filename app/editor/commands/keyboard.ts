import { around, boundsOfBox, overlaps } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { isFrame, kindOf } from '../../core/board/kinds'
import { middleOf } from '../../core/board/placement'
import { t } from '../../core/language/translate'
import { canExtend, extend } from '../actions/extend'
import { freePlace } from '../actions/free-place'
import { selectNext } from '../actions/navigate'
import type { Parts } from '../parts'
import { TOOLS, type Tools } from '../tools'
import type { Command } from './command'

type Entry = Omit<Command, 'section'>

/** The room that is looked for where a kind has no size of its own, as for a line or a text. */
const LINE_ROOM = { width: 160, height: 40 }
const HEADINGS = { Left: { x: -1, y: 0 }, Right: { x: 1, y: 0 }, Up: { x: 0, y: -1 }, Down: { x: 0, y: 1 } }
// prettier-ignore
const ADD_NEXT = { Left: () => t('Add next to the left'), Right: () => t('Add next to the right'), Up: () => t('Add next above'), Down: () => t('Add next below') }

/** A command for each arrow key, with some modifiers held. */
export function eachWay(
  action: string,
  labels: Record<keyof typeof HEADINGS, () => string>,
  modifiers: string,
  run: (heading: Point) => void,
  rules: Pick<Command, 'forViewers' | 'enabled'>,
): Command[] {
  return (['Left', 'Right', 'Up', 'Down'] as const).map((way) => ({
    ...rules,
    id: `keyboard.${action}${way}`,
    section: 'keyboard',
    label: labels[way],
    keys: [`${modifiers}Arrow${way}`],
    keyScope: 'canvas',
    run: () => run(HEADINGS[way]),
  }))
}

export function keyboardCommands(parts: Parts, tools: Tools): Command[] {
  const { board, view, selection, tool } = parts
  // With nothing selected Tab leaves the canvas, so that the keyboard is never trapped there.
  const hasSelection = (): boolean => selection.now.ids.size > 0

  function place(): void {
    const type = tool.get()
    const { width, height } = kindOf({ type }).firstSize ?? LINE_ROOM
    const box = TOOLS[type].role === 'draws' && freePlace(parts, width, height, isFrame({ type }))
    tools[type].place?.(box ? middleOf(box) : view.center())
    if (box && !overlaps(boundsOfBox(box), around(view.center(), 0))) view.reveal(boundsOfBox(box))
  }

  const entries: Entry[] = [
    {
      id: 'keyboard.place',
      label: () => t('Place the chosen shape in the middle'),
      keys: ['Enter'],
      enabled: () => !!tools[tool.get()].place,
      run: () => tools[tool.get()].finish?.() || place(),
    },
    {
      id: 'keyboard.first',
      label: () => t('Select the first shape'),
      keys: ['Enter'],
      forViewers: true,
      enabled: () => board.size > 0 && !hasSelection(),
      run() {
        tool.set('select')
        selectNext(parts, 1)
      },
    },
    {
      id: 'keyboard.next',
      label: () => t('Select the next shape'),
      keys: ['Tab'],
      forViewers: true,
      enabled: hasSelection,
      run: () => selectNext(parts, 1),
    },
    {
      id: 'keyboard.previous',
      label: () => t('Select the previous shape'),
      keys: ['Shift+Tab'],
      forViewers: true,
      enabled: hasSelection,
      run: () => selectNext(parts, -1),
    },
    ...eachWay(
      'extend',
      ADD_NEXT,
      'Mod+',
      (heading) => selection.now.only && extend(parts, selection.now.only, heading),
      {
        enabled: () => !!selection.now.only && canExtend(selection.now.only),
      },
    ),
  ]
  return entries.map((entry) => ({ ...entry, section: 'keyboard', keyScope: 'canvas' }))
}
