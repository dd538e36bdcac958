import { atom, computed, type ReadableAtom } from 'nanostores'
import type { Board } from '../core/board/board'
import { lerp } from '../core/board/geometry/point'
import { firstOf, lastOf } from '../core/board/geometry/polyline'
import { kindOf } from '../core/board/kinds'
import { isLoop } from '../core/board/kinds/line'
import { isClear } from '../core/board/palette'
import { asChosen, placeLine, pointsOf } from '../core/board/placement'
import type { Shape, ShapePatch, Writable } from '../core/board/shape'
import { DEFAULT_STYLE, pickStyle, STYLE_KEYS, type Style, type StyleKey } from '../core/board/style'
import type { Selection } from './selection'

/** What the style bar shows: the styles that apply, and their values where all the shapes agree. */
export interface StyleChoice {
  readonly keys: readonly StyleKey[]
  readonly values: Partial<Style>
  /** The kinds of shape that a change would go to. */
  readonly types: readonly string[]
}

/** What has been chosen for new shapes, by their kind. */
export type StyleMemory = Readonly<Record<string, Partial<Style>>>

const FIRST_STYLE: Style = { ...DEFAULT_STYLE, rounding: 12 }
/** The faintest that the bar offers. */
export const MIN_OPACITY = 0.1
const MAX_NOTE_GROWTH = 8

/** What a style must change for a shape to be seen. Only one that shows a fill can do without its line. */
function toBeSeen({ stroke, fill, opacity }: Style, showsFill: boolean): Partial<Style> {
  const needsLine = !showsFill || isClear(fill)
  return {
    ...(needsLine && isClear(stroke) && { stroke: FIRST_STYLE.stroke }),
    ...(opacity < MIN_OPACITY && { opacity: MIN_OPACITY }),
  }
}

/** The points that make a change of route show: a curve needs a bend, and an elbow finds its own way. */
export function pointsForRoute(
  line: Pick<Shape, 'x' | 'y' | 'points' | 'route'>,
  route: Style['route'],
): ShapePatch {
  const points = pointsOf(line)
  const [start, end] = [firstOf(points), lastOf(points)]
  const isBareCurve = line.route === 'curved' && points.length === 3
  const inner = route === 'elbow' || line.route === 'elbow' || isBareCurve ? [] : points.slice(1, -1)
  if (route === 'curved' && inner.length === 0) {
    const middle = lerp(start, end, 0.5)
    inner.push({ x: middle.x + (end.y - start.y) / 6, y: middle.y - (end.x - start.x) / 6 })
  }
  return placeLine([start, ...inner, end])
}

function restyled(shape: Shape, style: Partial<Style>): ShapePatch {
  const { styles, body } = kindOf(shape)
  const patch: Writable<ShapePatch> = pickStyle(style, styles)
  // An imported label may have a colour of its own, which the bar has no other way to change.
  if (patch.stroke !== undefined) patch.textColor = 'none'
  // A label is enough to be seen by.
  const isLabelled = body === 'hollow' && shape.text !== ''
  const needed = toBeSeen({ ...shape, ...patch }, body === 'hollow' || isLoop(shape))
  Object.assign(patch, pickStyle(needed, isLabelled ? ['opacity'] : styles))
  return patch.route && patch.route !== shape.route
    ? { ...patch, ...pointsForRoute(shape, patch.route) }
    : patch
}

const isShrunk = ({ label, fontSize, laid }: Partial<Shape>): boolean =>
  !!label && !laid && label.fontSize < (fontSize ?? 0)

/** A note shrinks its text to fit, which would undo a choice of size. So that choice makes the note as large as it takes. */
function roomForText(board: Board, shape: Shape, fontSize: number | undefined): ShapePatch {
  if (!fontSize || !kindOf(shape).isNote || shape.laid) return {}
  const chosen = asChosen(shape)
  for (let factor = 1; factor < MAX_NOTE_GROWTH; factor *= 1.1) {
    const size = { width: chosen.width * factor, height: chosen.height * factor }
    if (!isShrunk(board.preview({ ...chosen, ...size, fontSize }) ?? {})) return factor > 1 ? size : {}
  }
  return {}
}

function choiceFor(shapes: readonly (Style & Partial<Shape> & { type: string })[]): StyleChoice {
  // One shape of each kind, and the styles on which all of that kind agree so far.
  const kinds = new Map<string, { sample: Style; agreed: readonly StyleKey[] }>()
  for (const shape of shapes) {
    const kind = kinds.get(shape.type)
    const agrees = (key: StyleKey): boolean => shape[key] === kind?.sample[key]
    if (!kind) kinds.set(shape.type, { sample: shape, agreed: kindOf(shape).styles })
    else if (!kind.agreed.every(agrees)) kind.agreed = kind.agreed.filter(agrees)
  }
  const values: Record<string, unknown> = {}
  const keys = STYLE_KEYS.filter((key) => {
    const styled = [...kinds].flatMap(([type, kind]) => (kindOf({ type }).styles.includes(key) ? kind : []))
    const value = styled[0]?.sample[key]
    if (
      value !== undefined &&
      styled.every(({ sample, agreed }) => agreed.includes(key) && sample[key] === value)
    )
      values[key] = value
    return styled.length > 0
  })
  // No size shows as chosen while text is drawn smaller, so that any of them can be.
  if (shapes.some(isShrunk)) delete values.fontSize
  return { keys, values, types: [...kinds.keys()] }
}

/** The style of the selection, or else of the next shape to be drawn. */
export class Styles {
  readonly memory = atom<StyleMemory>({})
  readonly current: ReadableAtom<StyleChoice>
  /** What "Copy style" took. */
  readonly copied = atom<Partial<Style> | null>(null)

  constructor(
    private readonly board: Board,
    private readonly selection: Selection,
    /** The kind of shape that the chosen tool makes. */
    toolType: ReadableAtom<string | undefined>,
  ) {
    this.current = computed([selection.current, toolType, this.memory], ({ unlocked }, type) =>
      choiceFor(type === undefined ? unlocked : [{ ...DEFAULT_STYLE, ...this.forNew(type), type }]),
    )
  }

  forNew(type: string): Partial<Style> {
    const { firstStyle, styles, body } = kindOf({ type })
    const style = { ...FIRST_STYLE, ...firstStyle, ...this.memory.get()[type] }
    return pickStyle({ ...style, ...toBeSeen(style, body === 'hollow') }, styles)
  }

  /** Restyles the selection and the shapes of its kinds to come. Changes in a row with one key, as from a slider, undo together. */
  apply(style: Partial<Style>, mergeKey?: unknown): void {
    this.remember(style, this.current.get().types)
    const { unlocked } = this.selection.now
    if (unlocked.length === 0 || this.board.restriction.get()) return
    const patchFor = (shape: Shape): ShapePatch => ({
      ...restyled(shape, style),
      ...roomForText(this.board, shape, style.fontSize),
    })
    this.board.pace.gradually(() =>
      this.board.edit((edit) => unlocked.forEach((shape) => edit.update(shape.id, patchFor(shape))), {
        mergeKey,
      }),
    )
  }

  private remember(style: Partial<Style>, types: readonly string[]): void {
    const memory = { ...this.memory.get() }
    for (const type of types) memory[type] = { ...memory[type], ...pickStyle(style, kindOf({ type }).styles) }
    this.memory.set(memory)
  }
}
