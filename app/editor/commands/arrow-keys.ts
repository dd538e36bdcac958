import { scaling, translation } from '../../core/board/geometry/matrix'
import { scale, type Point } from '../../core/board/geometry/point'
import { pointAt } from '../../core/board/placement'
import { t } from '../../core/language/translate'
import { GRID_SIZE } from '../../render/overlay'
import { selectToward } from '../actions/navigate'
import { transformSelection } from '../actions/transform'
import { describePlace } from '../describe'
import { resizeSelection } from '../drags/resize'
import type { Parts } from '../parts'
import type { Command } from './command'
import { eachWay } from './keyboard'

const BIG_STEP = 10
const PAN_PIXELS = 60

/** What the arrow keys do with each modifier, in words for each direction. */
// prettier-ignore
const LABELS = {
  nudge: { Left: () => t('Move left'), Right: () => t('Move right'), Up: () => t('Move up'), Down: () => t('Move down') },
  leap: { Left: () => t('Move far left'), Right: () => t('Move far right'), Up: () => t('Move far up'), Down: () => t('Move far down') },
  resize: { Left: () => t('Make narrower'), Right: () => t('Make wider'), Up: () => t('Make shorter'), Down: () => t('Make taller') },
  select: { Left: () => t('Select to the left'), Right: () => t('Select to the right'), Up: () => t('Select above'), Down: () => t('Select below') },
}

export function arrowKeyCommands(parts: Parts): Command[] {
  const { view, selection, preferences, editable, events, tool } = parts

  function sayPlace(): void {
    parts.board.pace.whenShown(() => {
      const { box } = selection.now
      if (box) events.emit('announce', describePlace(box))
    })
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

  function select(heading: Point): void {
    tool.set('select')
    selectToward(parts, heading)
  }

  return [
    ...eachWay('select', LABELS.select, 'Alt+', select, { forViewers: true }),
    ...eachWay('nudge', LABELS.nudge, '', (heading) => nudge(heading, 1), { forViewers: true }),
    ...eachWay('leap', LABELS.leap, 'Shift+', (heading) => nudge(heading, BIG_STEP), { forViewers: true }),
    ...eachWay('resize', LABELS.resize, 'Mod+Shift+', resize, {
      enabled: () => selection.now.unlocked.length > 0,
    }),
  ]
}
