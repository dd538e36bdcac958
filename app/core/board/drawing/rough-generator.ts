import type { RoughGenerator } from 'roughjs/bin/generator'
import { expectAsset } from './pending-assets'

let generator: RoughGenerator | undefined
let isAsked = false

async function fetchGenerator(): Promise<boolean> {
  // With the server gone, lines stay clean and patterns are tints.
  const loaded = await import('roughjs').catch(() => null)
  generator = loaded?.default.generator()
  return !!generator
}

/** What draws wobbly lines and hatching, once it is here. The first call fetches it. */
export function roughGenerator(): RoughGenerator | undefined {
  if (!isAsked) expectAsset(fetchGenerator())
  isAsked = true
  return generator
}
