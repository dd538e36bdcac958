import { Parser } from 'htmlparser2'
import { bytesOfByteString } from '../../byte-string'
import type { FileKind } from '../../file-kind'
import { inflate } from '../../inflate'
import { textOf } from '../../json'
import { chunkOf, keywordOf } from './recognise'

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
