import { equalityDeep } from 'lib0/function'
import type * as Y from 'yjs'
import { LIMITS, type StoredStep } from '../shape'
import { isId, recordWith } from './field'
import type { Journal } from './journal'
import { ShapeEntries } from './shape-entries'

/** The rest of a step is checked by the agenda, which is loaded later. */
export const isStep = recordWith({ id: isId })

/** Each step of the agenda that is changed on a frame has an entry, so that changes to different steps all survive. */
export class Steps {
  /** Holds a step, or null if it was removed. */
  readonly entries: ShapeEntries

  constructor(
    doc: Y.Doc,
    private readonly journal: Journal,
    private readonly madeWith: (id: string) => readonly StoredStep[],
  ) {
    this.entries = new ShapeEntries(doc.getMap('steps'))
  }

  read(id: string): StoredStep[] {
    return ([...this.byId(id).values()].filter(isStep) as StoredStep[]).slice(0, LIMITS.steps)
  }

  write(id: string, steps: readonly StoredStep[]): void {
    for (const step of [...this.read(id), ...steps])
      this.set(id, step.id, steps.find((one) => one.id === step.id) ?? null)
  }

  private set(id: string, name: string, step: unknown): void {
    const [key, before] = [this.entries.keyFor(id, name), this.byId(id).get(name) ?? null]
    if (equalityDeep(before, step)) return
    this.entries.map.set(key, step)
    this.journal.record(id, () => equalityDeep(this.entries.map.get(key), step) && this.set(id, name, before))
  }

  private byId(id: string): Map<string, unknown> {
    const steps = new Map<string, unknown>(this.madeWith(id).map((step) => [step.id, step]))
    for (const key of this.entries.keysOf(id)) steps.set(this.entries.nameIn(key), this.entries.map.get(key))
    return steps
  }
}
