import type * as Y from 'yjs'
import { LIMITS, type StoredStep } from '../shape'
import { isId, recordWith } from './field'
import type { Journal } from './journal'
import { ListEntries } from './list-entries'

/** The rest of a step is checked by the agenda, which is loaded later. */
export const isStep = recordWith({ id: isId })

/** The steps of the agenda on frames. */
export class Steps {
  /** Holds a step, or null if it was removed. */
  readonly entries: ListEntries

  constructor(doc: Y.Doc, journal: Journal, madeWith: (id: string) => readonly StoredStep[]) {
    this.entries = new ListEntries(
      doc.getMap('steps'),
      journal,
      (id) => madeWith(id).map((step) => [step.id, step]),
      null,
    )
  }

  read(id: string): StoredStep[] {
    return ([...this.entries.itemsOf(id).values()].filter(isStep) as StoredStep[]).slice(0, LIMITS.steps)
  }

  write(id: string, steps: readonly StoredStep[]): void {
    for (const step of [...this.read(id), ...steps])
      this.entries.set(id, step.id, steps.find((one) => one.id === step.id) ?? null)
  }
}
