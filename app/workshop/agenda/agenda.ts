import { atom, computed } from 'nanostores'
import * as v from 'valibot'
import { stepsOf, type Step } from '../../core/agenda/steps'
import type { Board } from '../../core/board/board'

const Run = v.object({
  id: v.string(),
  /** The key of the step that the room is at. */
  step: v.string(),
  /** Its index then, which stands in if the step is deleted. */
  index: v.pipe(v.number(), v.integer(), v.minValue(0)),
  /** New each time that the room is brought to a step. */
  visit: v.string(),
  /** The steps that have begun. */
  begun: v.array(v.string()),
  /** The workshop was started along with it, and ends with it. */
  endsWorkshop: v.boolean(),
})
export type Run = v.InferOutput<typeof Run>

export interface Position {
  readonly run: Run
  readonly step: Step
  readonly index: number
  readonly count: number
}

/** A step that is moved to another frame keeps the first part of its key. */
function indexIn(steps: readonly Step[], run: Run): number {
  const step =
    steps.find(({ key }) => key === run.step) ?? steps.find(({ id }) => run.step.startsWith(`${id} `))
  return step ? steps.indexOf(step) : Math.min(run.index, steps.length - 1)
}

/** A board's agenda, and where the room is in it. Both are in the board, so they outlast reloads and the server. */
export class Agenda {
  readonly steps = atom<readonly Step[]>([])
  readonly run = atom<Run | null>(null)
  /** Null while no agenda runs. */
  readonly position = computed([this.steps, this.run], (steps, run): Position | null => {
    const index = run ? indexIn(steps, run) : -1
    const step = steps[index]
    return run && step ? { run, step, index, count: steps.length } : null
  })

  constructor(board: Board) {
    const state = board.doc.getMap('workshop')
    const readRun = (): void => this.run.set(v.parse(v.fallback(v.nullable(Run), null), state.get('agenda')))
    // A step's frame may be inside a covered one.
    const readSteps = (): void => this.steps.set(stepsOf([...board.frames(), ...board.withheld.values()]))
    state.observe(({ keysChanged }) => keysChanged.has('agenda') && readRun())
    board.onChange((changes) => {
      if (changes.some(({ before, after }) => before?.steps.length || after?.steps.length)) readSteps()
    })
    readSteps()
    readRun()
  }
}

/** Names a step within one run. Someone who is done with it shows this to the room. */
export const doneMark = ({ run, step }: Position): string => `${run.id} ${step.id}`.slice(0, 64)
