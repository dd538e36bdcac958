import { base64 } from '@scure/base'
import { bytesOfByteString } from './byte-string'
import type { FileKind } from './file-kind'
import { textOf } from './json'
import { chunksOfPng, withPngChunk } from './png-chunks'
import { Refusal } from './refusal'

/** By its letter case, a private chunk that a picture editor drops when it changes the pixels. */
const PNG_CHUNK = 'mbRD'
const [SVG_START, SVG_END] = ['<metadata id="meshboard">', '</metadata>']
const SVG_HEAD_BYTES = 8192

/** A PNG or an SVG, with a board file inside it. */
export async function carrying(picture: Blob, format: 'png' | 'svg', board: Blob): Promise<Blob> {
  const bytes = new Uint8Array(await board.arrayBuffer())
  if (format === 'png') return withPngChunk(picture, PNG_CHUNK, bytes)
  const rootEnd = (await picture.slice(0, SVG_HEAD_BYTES).text()).indexOf('>') + 1
  return new Blob([
    picture.slice(0, rootEnd),
    SVG_START,
    base64.encode(bytes),
    SVG_END,
    picture.slice(rootEnd),
  ])
}

/** The board file inside a picture, if it has one. */
export async function carriedBy(file: Blob, kind: FileKind): Promise<Blob | undefined> {
  if (kind === 'image/png') {
    const chunk = (await chunksOfPng(file)).find(({ type }) => type === PNG_CHUNK)
    return chunk && new Blob([chunk.data.slice()])
  }
  if (kind !== 'image/svg+xml' || !(await file.slice(0, SVG_HEAD_BYTES).text()).includes(SVG_START))
    return undefined
  const svg = await textOf(file)
  const start = svg.indexOf(SVG_START) + SVG_START.length
  const end = svg.indexOf(SVG_END, start)
  if (end < 0) throw new Refusal('truncated')
  return new Blob([bytesOfByteString(atob(svg.slice(start, end)))])
}
