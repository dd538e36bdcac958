import * as v from 'valibot'
import type { Board } from '../board/board'
import { isOrderKey, orderKeys } from '../board/document/order'
import type { Edit } from '../board/edit'
import { newId } from '../board/new-id'
import { LIMITS, type NamedInput, type StoredStep } from '../board/shape'
import { RoundSpec } from '../board/voting/spec'

export const STEP_LIMITS = { minutes: 1440, groups: 12 } as const

const words = v.pipe(v.string(), v.maxLength(LIMITS.nameLength))

const Activity = v.variant('kind', [
  v.object({ kind: v.literal('writing') }),
  ...RoundSpec.options,
  v.object({
    kind: v.literal('breakouts'),
    groups: v.pipe(v.number(), v.integer(), v.minValue(2), v.maxValue(STEP_LIMITS.groups)),
  }),
])
export type Activity = v.InferOutput<typeof Activity>

/** An unsound value gets its default, so the rest of its step still shows. */
const Stored = v.object({
  id: v.string(),
  order: v.fallback(v.custom<string>(isOrderKey), 'a0'),
  name: v.fallback(words, ''),
  minutes: v.fallback(v.pipe(v.number(), v.minValue(0), v.maxValue(STEP_LIMITS.minutes)), 0),
  activity: v.fallback(v.optional(Activity), undefined),
})

export interface StepPlan {
  readonly name: string
  /** With 0 the step has no timer. */
  readonly minutes: number
  readonly activity?: Activity | undefined
}

/** One step of the agenda. It is stored on its frame, and so goes wherever that frame is copied. */
export interface Step extends StepPlan {
  /** A copy of the frame has steps with the same ids. */
  readonly id: string
  /** Names it on this board. */
  readonly key: string
  readonly order: string
  readonly frame: string
}

type Framed = Pick<Board, 'frames'>

export function stepsOf(shapes: readonly NamedInput[]): Step[] {
  return shapes
    .flatMap(({ id: frame, steps = [] }) =>
      steps.map((step) => ({ ...v.parse(Stored, step), frame, key: `${step.id} ${frame}` })),
    )
    .sort((a, b) => ((a.order === b.order ? a.key < b.key : a.order < b.order) ? -1 : 1))
}

export const agendaOf = (board: Framed): Step[] => stepsOf(board.frames())

function stored({ id, order, name, minutes, activity }: Omit<Step, 'key' | 'frame'>): StoredStep {
  return { id, order, name, minutes, ...(activity && { activity }) }
}

const ordersAfter = (board: Framed, count: number): string[] =>
  orderKeys(agendaOf(board).at(-1)?.order ?? null, null, count)

/** Shapes that are about to be added, with these steps on their frames, after the board's own. */
export function withAgenda<Input extends NamedInput>(
  board: Framed,
  shapes: readonly Input[],
  plans: readonly (StepPlan & { readonly frame: string })[],
): Input[] {
  const orders = ordersAfter(board, plans.length)
  const steps = plans.map((plan, index) => ({ ...plan, id: newId(), order: orders[index] as string }))
  const byFrame = new Map(plans.map(({ frame }) => [frame, steps.filter((step) => step.frame === frame)]))
  return shapes.map((shape) => {
    const own = byFrame.get(shape.id)
    return own ? { ...shape, steps: own.map(stored) } : shape
  })
}

/** Shapes that are about to be added, with the steps that they carry put after the board's own. */
export const afterAgenda = <Input extends NamedInput>(board: Framed, shapes: readonly Input[]): Input[] =>
  withAgenda(board, shapes, stepsOf(shapes))

/** Replaces, adds or removes one step on one frame. */
function put(board: Board, edit: Edit, frame: string, id: string, step: StoredStep | null): void {
  const others = board.get(frame)?.steps.filter((one) => one.id !== id) ?? []
  edit.update(frame, { steps: step ? [...others, step] : others })
}

/** Adds a step at the end, and gives its key. */
export function addStep(board: Board, frame: string, plan: StepPlan): string {
  const [id, [order = '']] = [newId(), ordersAfter(board, 1)]
  board.edit((edit) => put(board, edit, frame, id, stored({ ...plan, id, order })))
  return `${id} ${frame}`
}

/** Gives the step's key, which changes with its frame. Changes in a row with one `mergeKey` undo together. */
export function changeStep(
  board: Board,
  step: Step,
  patch: Partial<StepPlan & Pick<Step, 'frame' | 'order'>>,
  mergeKey?: unknown,
): string {
  const next = { ...step, ...patch }
  const isMoved = next.frame !== step.frame
  // A copy of its old frame has a step of the same id.
  if (isMoved && board.get(next.frame)?.steps.some(({ id }) => id === step.id)) next.id = newId()
  board.edit(
    (edit) => {
      if (isMoved) put(board, edit, step.frame, step.id, null)
      put(board, edit, next.frame, next.id, stored(next))
    },
    { mergeKey },
  )
  return `${next.id} ${next.frame}`
}

/** Puts a step at this index of the agenda. */
export function moveStep(board: Board, step: Step, index: number): void {
  const others = agendaOf(board).filter(({ key }) => key !== step.key)
  const below = others[index - 1]?.order ?? null
  // Steps that were added at once share a key, and nothing fits between them.
  const tied = others.slice(index).filter(({ order }) => order === below)
  const orders = orderKeys(below, others[index + tied.length]?.order ?? null, tied.length + 1)
  const mergeKey = Symbol()
  for (const [at, one] of [step, ...tied].entries())
    changeStep(board, one, { order: orders[at] as string }, mergeKey)
}

export function removeStep(board: Board, { frame, id }: Step): void {
  board.edit((edit) => put(board, edit, frame, id, null))
}
