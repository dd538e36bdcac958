import { Parser } from 'htmlparser2'
import { byteString, bytesOfByteString } from '../../byte-string'
import type { FileKind } from '../../file-kind'
import { inflate } from '../../inflate'
import { textOf } from '../../json'
import { chunksOfPng, type PngChunk } from '../../png-chunks'

const PNG_KEYWORD = /^(mxfile|mxGraphModel)\0/
const SVG_MARK = /<svg\s[^>]*\bcontent=["'](&lt;|%3C)(mxfile|mxGraphModel)/
const SVG_HEAD_BYTES = 8192

const keywordOf = ({ data }: PngChunk): string | undefined =>
  PNG_KEYWORD.exec(byteString(data.subarray(0, 16)))?.[0]

const chunkOf = async (png: Blob): Promise<PngChunk | undefined> =>
  (await chunksOfPng(png)).find((chunk) => /^(tEXt|zTXt)$/.test(chunk.type) && keywordOf(chunk))

/** Whether a file is a draw.io diagram, or a picture with one inside it. */
export async function isDrawio(file: Blob, kind: FileKind): Promise<boolean> {
  if (kind === 'image/png') return !!(await chunkOf(file))
  if (kind === 'image/svg+xml') return SVG_MARK.test(await file.slice(0, SVG_HEAD_BYTES).text())
  return kind === 'application/vnd.jgraph.mxfile'
}

const unescaped = (xml: string): string => (xml.startsWith('%') ? decodeURIComponent(xml) : xml)

async function xmlInPng(file: Blob): Promise<string> {
  const chunk = await chunkOf(file)
  if (!chunk) return ''
  const isPacked = chunk.type === 'zTXt'
  const content = new Blob([chunk.data.slice((keywordOf(chunk)?.length ?? 0) + (isPacked ? 1 : 0))])
  if (!isPacked) return textOf(content)
  // Early versions left out the zlib header that PNG asks for, and wrote each space as a plus sign.
  const hasHeader = new Uint8Array(await content.slice(0, 1).arrayBuffer())[0] === 0x78
  return (await textOf(await inflate(content, hasHeader ? 'deflate' : 'deflate-raw'))).replaceAll('+', ' ')
}

function xmlInSvg(svg: string): string {
  let content: string | undefined
  new Parser({ onopentag: (_, attributes) => (content ??= attributes.content) }, { xmlMode: true }).end(svg)
  return content ?? ''
}

/** The XML of the diagram in a file for which `isDrawio` holds. */
export async function xmlIn(file: Blob, kind: FileKind): Promise<string> {
  if (kind === 'image/png') return unescaped(await xmlInPng(file))
  const text = await textOf(file)
  return kind === 'image/svg+xml' ? unescaped(xmlInSvg(text)) : text
}

/** The XML of a page that was saved compressed. */
export async function unpackPage(packed: string): Promise<string> {
  return unescaped(await textOf(await inflate(new Blob([bytesOfByteString(atob(packed))]), 'deflate-raw')))
}
