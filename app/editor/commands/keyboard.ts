import { scaling, translation } from '../../core/board/geometry/matrix'
import { scale, type Point } from '../../core/board/geometry/point'
import { pointAt } from '../../core/board/placement'
import { t } from '../../core/language/translate'
import { GRID_SIZE } from '../../render/overlay'
import { canExtend, extend } from '../actions/extend'
import { selectNext, selectToward } from '../actions/navigate'
import { transformSelection } from '../actions/transform'
import { describePlace } from '../describe'
import { resizeSelection } from '../drags/resize'
import type { Pointers } from '../input/pointers'
import type { Parts } from '../parts'
import type { Tools } from '../tools'
import type { Command } from './command'
import { chooseTool } from './tools'

const BIG_STEP = 10
const PAN_PIXELS = 60

const HEADINGS = { Left: { x: -1, y: 0 }, Right: { x: 1, y: 0 }, Up: { x: 0, y: -1 }, Down: { x: 0, y: 1 } }

/** What the arrow keys do with each modifier, in words for each direction. */
// prettier-ignore
const LABELS = {
  nudge: { Left: () => t('Move left'), Right: () => t('Move right'), Up: () => t('Move up'), Down: () => t('Move down') },
  leap: { Left: () => t('Move far left'), Right: () => t('Move far right'), Up: () => t('Move far up'), Down: () => t('Move far down') },
  resize: { Left: () => t('Make narrower'), Right: () => t('Make wider'), Up: () => t('Make shorter'), Down: () => t('Make taller') },
  select: { Left: () => t('Select to the left'), Right: () => t('Select to the right'), Up: () => t('Select above'), Down: () => t('Select below') },
  extend: { Left: () => t('Add next to the left'), Right: () => t('Add next to the right'), Up: () => t('Add next above'), Down: () => t('Add next below') },
}

type Entry = Omit<Command, 'section'>

function arrowCommands(parts: Parts): Entry[] {
  const { view, selection, preferences, editable, events, tool } = parts

  function sayPlace(): void {
    const { box } = selection.now
    if (box) events.emit('announce', describePlace(box))
  }

  /** Moves the selection, or with none the view. */
  function nudge(heading: Point, steps: number): void {
    if (!editable.get() || selection.now.unlocked.length === 0)
      return view.panBy(scale(heading, PAN_PIXELS * Math.sqrt(steps)))
    const length = preferences.get().grid ? GRID_SIZE * Math.ceil(steps / 2) : steps
    transformSelection(parts, translation(scale(heading, length)), selection.now.ids)
    sayPlace()
  }

  function resize(heading: Point): void {
    const { box, ids } = selection.now
    if (!box) return
    const grow = (length: number, sign: number): number =>
      length > 0 ? Math.max(length + sign * BIG_STEP, Math.min(length, 1)) / length : 1
    const factor = { x: grow(box.width, heading.x), y: grow(box.height, heading.y) }
    resizeSelection(parts, scaling(factor, pointAt(box, { x: 0, y: 0 }), box.angle), ids)
    sayPlace()
  }

  const eachWay = (
    action: keyof typeof LABELS,
    modifiers: string,
    run: (heading: Point) => void,
    rules: Pick<Command, 'forViewers' | 'enabled'>,
  ): Entry[] =>
    (['Left', 'Right', 'Up', 'Down'] as const).map((way) => ({
      ...rules,
      id: `keyboard.${action}${way}`,
      label: LABELS[action][way],
      keys: [`${modifiers}Arrow${way}`],
      run: () => run(HEADINGS[way]),
    }))

  function select(heading: Point): void {
    tool.set('select')
    selectToward(parts, heading)
  }

  function addNext(heading: Point): void {
    if (selection.now.only) extend(parts, selection.now.only, heading)
  }

  return [
    ...eachWay('select', 'Alt+', select, { forViewers: true }),
    ...eachWay('nudge', '', (heading) => nudge(heading, 1), { forViewers: true }),
    ...eachWay('leap', 'Shift+', (heading) => nudge(heading, BIG_STEP), { forViewers: true }),
    ...eachWay('resize', 'Mod+Shift+', resize, { enabled: () => selection.now.unlocked.length > 0 }),
    ...eachWay('extend', 'Mod+', addNext, {
      enabled: () => !!selection.now.only && canExtend(selection.now.only),
    }),
  ]
}

export function keyboardCommands(parts: Parts, tools: Tools, pointers: Pointers): Command[] {
  const { board, view, selection, tool, text } = parts
  // With nothing selected Tab leaves the canvas, so that the keyboard is never trapped there.
  const hasSelection = (): boolean => selection.now.ids.size > 0

  function escape(): void {
    if (pointers.escape()) return
    if (text.current.get()) text.finish()
    else if (selection.cropping.get() !== null) selection.cropping.set(null)
    else if (hasSelection()) selection.clear()
    else chooseTool(parts, 'select')
  }

  const entries: Entry[] = [
    {
      id: 'keyboard.place',
      label: () => t('Place the chosen shape in the middle'),
      keys: ['Enter'],
      enabled: () => !!tools[tool.get()].place,
      run: () => tools[tool.get()].finish?.() || tools[tool.get()].place?.(view.center()),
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
    {
      id: 'keyboard.escape',
      label: () => t('Cancel, or select nothing'),
      keys: ['Escape'],
      forViewers: true,
      run: escape,
    },
    ...arrowCommands(parts),
  ]
  return entries.map((entry) => ({ ...entry, section: 'keyboard', keyScope: 'canvas' }))
}
