import { chunksOfPng } from '../png-chunks'

/** A picture as a board holds it: upright, of a sensible size, and nothing but pixels. */
export interface Picture {
  readonly content: Blob
  /** In pixels. */
  readonly width: number
  readonly height: number
  /** The width that the file was meant to be seen at. */
  readonly naturalWidth: number
  /** The paper that it needs behind it, as `backingFor` gives it. Absent where its pixels were not looked at. */
  readonly backing?: string
}

/** A larger picture is scaled down to this area, so that a tall screenshot stays as readable as a photo. */
const KEPT_PIXELS = 2560 * 1920
export const KEPT_SIDE = 8192

/** The PNG chunks that say nothing of who made a picture, or where. */
const PIXEL_CHUNKS = new Set('IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB sBIT pHYs bKGD'.split(' '))

/** The share of its size at which a picture is kept. */
export function keptScale(width: number, height: number): number {
  return Math.min(1, Math.sqrt(KEPT_PIXELS / (width * height)), KEPT_SIDE / Math.max(width, height))
}

export async function isBarePng(content: Blob): Promise<boolean> {
  const chunks = await chunksOfPng(content)
  const length = chunks.reduce((sum, { data }) => sum + 12 + data.length, 8)
  return length === content.size && chunks.every(({ type }) => PIXEL_CHUNKS.has(type))
}
