import { byteString } from '../../byte-string'
import type { FileKind } from '../../file-kind'
import { chunksOfPng, type PngChunk } from '../../png-chunks'

const PNG_KEYWORD = /^(mxfile|mxGraphModel)\0/
const SVG_MARK = /<svg\s[^>]*\bcontent=["'](&lt;|%3C)(mxfile|mxGraphModel)/
const SVG_HEAD_BYTES = 8192

export const keywordOf = ({ data }: PngChunk): string | undefined =>
  PNG_KEYWORD.exec(byteString(data.subarray(0, 16)))?.[0]

export const chunkOf = async (png: Blob): Promise<PngChunk | undefined> =>
  (await chunksOfPng(png)).find((chunk) => /^(tEXt|zTXt)$/.test(chunk.type) && keywordOf(chunk))

/** Whether a file is a draw.io diagram, or a picture with one inside it. */
export async function isDrawio(file: Blob, kind: FileKind): Promise<boolean> {
  if (kind === 'image/png') return !!(await chunkOf(file))
  if (kind === 'image/svg+xml') return SVG_MARK.test(await file.slice(0, SVG_HEAD_BYTES).text())
  return kind === 'application/vnd.jgraph.mxfile'
}
