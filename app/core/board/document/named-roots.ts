import type * as Y from 'yjs'

const TEXT_PREFIX = 't:'
const THREAD_PREFIX = 'c:'

function ownerNamedIn(name: string): string | null {
  const prefix = [TEXT_PREFIX, THREAD_PREFIX].find((start) => name.startsWith(start))
  return prefix ? name.slice(prefix.length) : null
}

/** Format 1 kept a label that was typed in later, and a thread, as top-level types named after their shape. */
export class NamedRoots {
  private readonly names: Iterator<string, undefined>
  private seen = 0
  private readonly shapes = new Set<string>()
  private readonly owners = new WeakMap<object, string | null>()

  constructor(private readonly doc: Y.Doc) {
    this.names = doc.share.keys()
  }

  text(shape: string): Y.Text | undefined {
    return this.has(shape, TEXT_PREFIX) ? this.doc.getText(TEXT_PREFIX + shape) : undefined
  }

  thread(shape: string): Y.Map<unknown> | undefined {
    return this.has(shape, THREAD_PREFIX) ? this.doc.getMap(THREAD_PREFIX + shape) : undefined
  }

  /** The shape that a top-level type belongs to, if any. */
  ownerOf(type: object): string | null {
    if (!this.owners.has(type))
      for (const [name, root] of this.doc.share) this.owners.set(root, ownerNamedIn(name))
    return this.owners.get(type) ?? null
  }

  /** Asking the document by name would build two strings for each shape. */
  private has(shape: string, prefix: string): boolean {
    // Yjs never takes a name away, and an iterator over a map goes on to what is added.
    for (; this.seen < this.doc.share.size; this.seen++) {
      const owner = ownerNamedIn(this.names.next().value ?? '')
      if (owner !== null) this.shapes.add(owner)
    }
    return this.shapes.has(shape) && this.doc.share.has(prefix + shape)
  }
}
