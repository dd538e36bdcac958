import { createDecoder, hasContent, readUint8, readVarInt, readVarUint } from 'lib0/decoding'
import { encode, writeUint8, writeVarInt, writeVarUint } from 'lib0/encoding'
import { boundsOfPoints, boxOf, type Box } from './geometry/bounds'
import { clamp, type Point } from './geometry/point'
import { LIMITS, type ShapeData } from './shape'

export interface InkSample extends Point {
  /** From 0 to 1. At a half, a stroke has its nominal width. */
  readonly pressure: number
}

/** Keeps a stroke within a sixteenth of a pixel of where it was drawn. */
const GRID_STEPS_PER_PIXEL = 8

/**
 * Packs board samples, drawn at `zoom`, into a box and bytes: the size of a grid that spans the box, then
 * each sample's step on that grid and its pressure. Resizing the box stretches the grid and leaves the bytes.
 */
export function packInk(samples: readonly InkSample[], zoom = 1): Box & { ink: Uint8Array } {
  const box = boxOf(boundsOfPoints(samples))
  const columns = Math.ceil(box.width * zoom * GRID_STEPS_PER_PIXEL)
  const rows = Math.ceil(box.height * zoom * GRID_STEPS_PER_PIXEL)
  const ink = encode((encoder) => {
    writeVarUint(encoder, columns)
    writeVarUint(encoder, rows)
    let [lastColumn, lastRow] = [0, 0]
    for (const { x, y, pressure } of samples) {
      const column = columns && Math.round(((x - box.x) / box.width) * columns)
      const row = rows && Math.round(((y - box.y) / box.height) * rows)
      writeVarInt(encoder, column - lastColumn)
      writeVarInt(encoder, row - lastRow)
      writeUint8(encoder, Math.round(clamp(pressure, 0, 1) * 255))
      ;[lastColumn, lastRow] = [column, row]
    }
  })
  return { ...box, ink }
}

/** A stroke's samples in its own coordinates, before any flip. Damaged bytes give the part before the damage. */
export function unpackInk({ ink, width, height }: Pick<ShapeData, 'ink' | 'width' | 'height'>): InkSample[] {
  const samples: InkSample[] = []
  if (!ink) return samples
  const decoder = createDecoder(ink)
  try {
    const stepX = width / (readVarUint(decoder) || 1)
    const stepY = height / (readVarUint(decoder) || 1)
    let [column, row] = [0, 0]
    while (hasContent(decoder) && samples.length < LIMITS.inkSamples) {
      column += readVarInt(decoder)
      row += readVarInt(decoder)
      if (!hasContent(decoder) || !Number.isFinite(column + row)) break
      const pressure = readUint8(decoder) / 255
      samples.push({ x: clamp(column * stepX, 0, width), y: clamp(row * stepY, 0, height), pressure })
    }
  } catch {
    // lib0 throws on a number that is cut off.
  }
  return samples
}
