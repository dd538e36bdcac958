import { LIMITS, type ShapeData } from './shape'

/** Which shapes lean on which: arrows on the shapes that they bind to, and content on its container. */
export class Dependencies {
  private readonly targets = new Map<string, readonly string[]>()
  private readonly parents = new Map<string, string>()
  private readonly dependents = new Map<string, Set<string>>()

  dependentsOf(id: string): Iterable<string> {
    return this.dependents.get(id) ?? []
  }

  hasDependents(id: string): boolean {
    return this.dependents.has(id)
  }

  /** The container that a shape names, whether or not it is there. */
  parentOf(id: string): string | null {
    return this.parents.get(id) ?? null
  }

  childrenOf(id: string): string[] {
    return [...this.dependentsOf(id)].filter((dependent) => this.parents.get(dependent) === id)
  }

  /** How many containers hold a shape. Moves made at once can form a cycle, which is broken at its lowest id. */
  depthOf(id: string): number {
    const chain = [id]
    let next = this.parentOf(id)
    for (; next !== null && !chain.includes(next); next = this.parentOf(next))
      if (chain.push(next) > LIMITS.containerDepth) return 0
    return next === null ? chain.length - 1 : chain.indexOf(chain.slice(chain.indexOf(next)).sort()[0] ?? '')
  }

  /** Takes a shape as stored, so that a tie to a missing shape takes effect if that shape arrives. */
  set(id: string, shape: ShapeData | null): void {
    const isTied = !!shape && !!(shape.frame || shape.start || shape.end)
    if (!isTied && !this.targets.has(id)) return
    for (const target of this.targets.get(id) ?? []) {
      const dependents = this.dependents.get(target)
      if (dependents?.delete(id) && dependents.size === 0) this.dependents.delete(target)
    }
    this.targets.delete(id)
    this.parents.delete(id)
    if (!isTied) return
    if (shape.frame) this.parents.set(id, shape.frame)
    const targets = [shape.frame, shape.start?.shape, shape.end?.shape].filter(
      (target) => typeof target === 'string',
    )
    this.targets.set(id, targets)
    for (const target of targets)
      this.dependents.set(target, (this.dependents.get(target) ?? new Set<string>()).add(id))
  }
}
