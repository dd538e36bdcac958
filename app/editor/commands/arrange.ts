import { isContainer, isFrame } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import { t } from '../../core/language/translate'
import { align, distribute, tidy } from '../actions/align'
import { group, removeFrames, setLocked, ungroup } from '../actions/organize'
import { restack } from '../actions/stack'
import { flip, turn } from '../actions/transform'
import type { Parts } from '../parts'
import type { Command } from './command'

const TURN_STEP = Math.PI / 12

export function arrangeCommands(parts: Pick<Parts, 'board' | 'selection'>): Command[] {
  const { board, selection } = parts

  /** Counts lone shapes and groups, and stops as soon as it has enough. */
  const hasUnits = (count: number) => (): boolean => {
    const units = new Set<unknown>()
    return selection.now.unlocked.some((shape) => units.add(selection.groupOf(shape) ?? shape).size >= count)
  }
  const [one, two, three] = [hasUnits(1), hasUnits(2), hasUnits(3)]
  const canTurn = (): boolean => one() && !selection.now.shapes.some(isContainer)
  const isLocked = (): boolean => selection.now.unlocked.length < selection.now.shapes.length
  /** A guest can unlock only their own. */
  const unlockable = (shapes: readonly Shape[]): Shape[] =>
    shapes.filter((shape) => shape.locked && board.mayChange({ ...shape, locked: false }))
  const isGrouped = (): boolean =>
    selection.now.unlocked.some((shape) => selection.groupOf(shape) !== undefined)

  const entry = (
    id: string,
    label: () => string,
    keys: string[],
    enabled: () => boolean,
    run: () => void,
  ): Command => ({
    id: `arrange.${id}`,
    section: 'arrange',
    label,
    keys,
    enabled,
    run,
  })

  // prettier-ignore
  return [
    entry('front', () => t('Bring to front'), ['Mod+Shift+]', 'Mod+Alt+]'], one, () => restack(parts, 'front')),
    entry('forward', () => t('Bring forward'), [']', 'Mod+]'], one, () => restack(parts, 'forward')),
    entry('backward', () => t('Send backward'), ['[', 'Mod+['], one, () => restack(parts, 'backward')),
    entry('back', () => t('Send to back'), ['Mod+Shift+[', 'Mod+Alt+['], one, () => restack(parts, 'back')),
    entry('alignLeft', () => t('Align left'), ['Alt+A'], two, () => align(parts, 'x', 0)),
    entry('alignCenter', () => t('Align centres'), ['Alt+H'], two, () => align(parts, 'x', 0.5)),
    entry('alignRight', () => t('Align right'), ['Alt+D'], two, () => align(parts, 'x', 1)),
    entry('alignTop', () => t('Align top'), ['Alt+W'], two, () => align(parts, 'y', 0)),
    entry('alignMiddle', () => t('Align middles'), ['Alt+V'], two, () => align(parts, 'y', 0.5)),
    entry('alignBottom', () => t('Align bottom'), ['Alt+X'], two, () => align(parts, 'y', 1)),
    entry('distributeAcross', () => t('Distribute horizontally'), ['Alt+Shift+H'], three, () => distribute(parts, 'x')),
    entry('distributeDown', () => t('Distribute vertically'), ['Alt+Shift+V'], three, () => distribute(parts, 'y')),
    entry('tidy', () => t('Tidy into a grid'), ['Shift+T'], two, () => tidy(parts)),
    entry('flipAcross', () => t('Flip horizontally'), ['Shift+H'], one, () => flip(parts, 'x')),
    entry('flipDown', () => t('Flip vertically'), ['Shift+V'], one, () => flip(parts, 'y')),
    entry('turnRight', () => t('Rotate right'), ['Shift+R'], canTurn, () => turn(parts, TURN_STEP)),
    entry('turnLeft', () => t('Rotate left'), ['Alt+Shift+R'], canTurn, () => turn(parts, -TURN_STEP)),
    entry('group', () => t('Group'), ['Mod+G'], two, () => group(parts)),
    entry('ungroup', () => t('Ungroup'), ['Mod+Shift+G'], isGrouped, () => ungroup(parts)),
    entry('removeFrame', () => t('Remove frame, keep content'), [], () => selection.now.unlocked.some(isFrame), () => removeFrames(parts)),
    entry('lock', () => t('Lock'), ['Mod+Shift+L'], () => one() && !isLocked(), () => setLocked(board, selection.now.shapes, true)),
    entry('unlock', () => t('Unlock'), ['Mod+Shift+L'], () => unlockable(selection.now.shapes).length > 0, () => setLocked(board, unlockable(selection.now.shapes), false)),
    entry('unlockAll', () => t('Unlock everything'), [], () => unlockable(board.all()).length > 0, () => setLocked(board, unlockable(board.all()), false)),
  ]
}
