import { createContext } from '../../../app/render/context'

/** Edges are antialiased a little differently when a path is cut by a tile's edge. */
const EDGE_TOLERANCE = 96

export async function decodeScreenshot(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))
  const bitmap = await createImageBitmap(new Blob([bytes]))
  const context = createContext(bitmap.width, bitmap.height)
  context.drawImage(bitmap, 0, 0)
  return context
}

/** Copies the stage's visible tiles to where they are on screen. */
export function copyTiles(host, context) {
  for (const canvas of host.querySelectorAll('.sheet:not([hidden]) canvas')) {
    const { x, y, width, height } = canvas.getBoundingClientRect()
    context.drawImage(canvas, ...[x, y, width, height].map((value) => value * devicePixelRatio))
  }
}

/** Counts the pixels that differ at all, those that differ plainly, and those that differ with no edge near. */
export function compare(actual, expected) {
  const { width, height } = expected.canvas
  const [seen, wanted] = [actual, expected].map(
    (context) => new Uint32Array(context.getImageData(0, 0, width, height).data.buffer),
  )
  const gap = (a, b) =>
    Math.max(...[0, 8, 16].map((bit) => Math.abs(((a >> bit) & 255) - ((b >> bit) & 255))))
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1]
  const result = { unequal: 0, wrong: 0, flat: 0, first: null }
  for (let at = 0; at < wanted.length; at++) {
    if (seen[at] === wanted[at]) continue
    const difference = gap(seen[at], wanted[at])
    result.unequal++
    result.first ??= { x: at % width, y: Math.floor(at / width), difference }
    if (difference > EDGE_TOLERANCE) result.wrong++
    else if (difference > 2 && around.every((step) => wanted[at + step] === wanted[at])) result.flat++
  }
  return result
}
