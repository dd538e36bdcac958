import { atom } from 'nanostores'
import { Step } from './step'
import { blobsOf } from './shape'

const MAX_STEPS = 500

export interface Reverted {
  /** What taking it back did, which redo takes back in turn. */
  readonly step: Step
  /** False if others had already overruled all of it. */
  readonly hadEffect: boolean
}

/** One person's steps, to undo and redo. `revert` erases what a step made if it is told to leave no trace. */
export class Undo {
  /** Changes with `canUndo` and `canRedo`, even for a step that changes no shape, such as a dot in a vote. */
  readonly revision = atom('')
  private done: Step[] = []
  private undone: Step[] = []
  /** The step that an edit with the same key joins. */
  private open: Step | undefined

  constructor(private readonly revert: (step: Step, leavesNoTrace: boolean) => Reverted) {}

  get canUndo(): boolean {
    return this.done.length > 0
  }

  get canRedo(): boolean {
    return this.undone.length > 0
  }

  /** Takes what an edit did. With `joinsAcross`, it joins the step with its key even if others came between. */
  record(edited: Step, mergeKey: unknown, joinsAcross: boolean): void {
    if (edited.isEmpty) return
    const latest = joinsAcross ? this.find(mergeKey) : this.open
    const step = mergeKey !== undefined && latest?.mergeKey === mergeKey ? latest : new Step(mergeKey)
    step.absorb(edited)
    if (step !== latest && this.done.push(step) > MAX_STEPS) this.done.shift()
    this.open = step
    this.undone = []
    this.announce()
  }

  noteChangedByOthers(changed: ReadonlySet<string>, isShown: (id: string) => unknown): void {
    if (changed.size === 0) return
    const changedOf = (shapes: ReadonlyMap<string, unknown>): string[] =>
      [...(changed.size < shapes.size ? changed : shapes.keys())].filter(
        (id) => changed.has(id) && shapes.has(id),
      )
    for (const step of [...this.done, ...this.undone]) {
      for (const id of changedOf(step.added)) if (isShown(id)) step.shared.add(id)
      step.hasStaleShapes ||= changedOf(step.deleted).length > 0
    }
  }

  undo(): void {
    this.travel(this.done, this.undone)
    this.announce()
  }

  redo(): void {
    this.travel(this.undone, this.done)
    this.announce()
  }

  /** Takes back the step with this key as if it had never been. */
  discard(mergeKey: unknown): void {
    const step = this.find(mergeKey)
    if (!step) return
    this.done = this.done.filter((other) => other !== step)
    this.open = undefined
    this.revert(step, true)
    this.announce()
  }

  clear(): void {
    this.done = []
    this.undone = []
    this.open = undefined
    this.announce()
  }

  /** The pictures that undo or redo could bring back. */
  pictures(): string[] {
    const deleted = [...this.done, ...this.undone].flatMap((step) => [...step.deleted.values()])
    return deleted.flatMap(blobsOf)
  }

  private announce(): void {
    this.revision.set(`${this.canUndo} ${this.canRedo}`)
  }

  private find(mergeKey: unknown): Step | undefined {
    return this.done.findLast((step) => step.mergeKey === mergeKey)
  }

  private travel(from: Step[], to: Step[]): void {
    this.open = undefined
    for (let next = from.at(-1); next; next = from.at(-1)) {
      const { step, hadEffect } = this.revert(next, false)
      from.pop()
      if (hadEffect) return void to.push(step)
    }
  }
}
