import { expectAsset } from '../drawing/pending-assets'
import { forgetBreaks } from './known-breaks'

const waiting = new Set<() => void>()
let fetching = 0

export interface LazyPart<Part> {
  (): Part | undefined
  /** Resolves when it has come, or failed to. */
  fetch(): Promise<void>
}

/**
 * Code that only some shapes need for their layout. The function that is given back starts fetching it, and gives
 * nothing until it is here. A shape is laid out plainly meanwhile, and stays so if the server is gone.
 */
export function lazyPart<Part>(load: () => Promise<Part>): LazyPart<Part> {
  let part: Part | undefined
  let request: Promise<boolean> | undefined
  async function fetchPart(): Promise<boolean> {
    fetching++
    part = await load().catch(() => undefined)
    fetching--
    forgetBreaks()
    for (const listener of [...waiting]) if (waiting.delete(listener)) listener()
    return !!part
  }
  function get(): Part | undefined {
    if (!request) expectAsset((request = fetchPart()))
    return part
  }
  return Object.assign(get, { fetch: async () => (get(), void (await request)) })
}

/** Calls back once, when a part that is now on its way has come. Does nothing if none is. */
export function afterNextPart(listener: () => void): void {
  if (fetching > 0) waiting.add(listener)
}
