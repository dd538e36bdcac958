// The blobs in which a PDF is kept. docs/reference/file-formats.md describes them.
import * as v from 'valibot'
import { MAX_BLOB_BYTES } from '../../access/blob-hash'
import { inflate } from '../inflate'
import { parseJson } from '../json'

/** The page tree and the page have the next two numbers. */
export const CATALOG_NUMBER = 1
const SIGNATURE = 'MBPDF1'
/** The signature, and the length of the packed section in ten digits. */
const START_BYTES = 16
const MAX_OBJECT_NUMBER = 8_388_607

export interface PartObject {
  readonly number: number
  readonly bytes: Uint8Array<ArrayBuffer>
  /** It is compressed already. */
  readonly isPacked: boolean
}

const whole = (max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(max))
const Listed = v.array(v.tuple([whole(MAX_OBJECT_NUMBER), whole(MAX_BLOB_BYTES)]))
const Head = v.object({ plain: Listed, packed: Listed, words: v.optional(v.string(), '') })

const padded = (count: number): string => String(count).padStart(10, '0')

export const isPdfPart = async (blob: Blob): Promise<boolean> =>
  (await blob.slice(0, SIGNATURE.length).text()) === SIGNATURE

export async function writePart(objects: readonly PartObject[], about: object = {}): Promise<Blob> {
  const plain = objects.filter(({ isPacked }) => !isPacked)
  const packed = objects.filter(({ isPacked }) => isPacked)
  const listed = (list: PartObject[]): number[][] => list.map(({ number, bytes }) => [number, bytes.length])
  const head = JSON.stringify({ plain: listed(plain), packed: listed(packed), ...about })
  const text = new Blob([head, '\n', ...plain.map(({ bytes }) => bytes)])
  const section = await new Response(text.stream().pipeThrough(new CompressionStream('deflate'))).blob()
  const part = new Blob([SIGNATURE, padded(section.size), section, ...packed.map(({ bytes }) => bytes)])
  if (Math.max(part.size, text.size) > MAX_BLOB_BYTES) throw new Error('A part is too large to hand on.')
  return part
}

interface Opened {
  readonly head: v.InferOutput<typeof Head>
  readonly plain: Uint8Array<ArrayBuffer>
  /** The packed objects, and any parts that follow. */
  readonly rest: Blob
}

async function open(part: Blob): Promise<Opened> {
  const start = await part.slice(0, START_BYTES).text()
  if (!new RegExp(`^${SIGNATURE}\\d{10}$`).test(start)) throw new Error('This is no part of a PDF.')
  const end = START_BYTES + Number(start.slice(SIGNATURE.length))
  const text = new Uint8Array(await (await inflate(part.slice(START_BYTES, end))).arrayBuffer())
  const headEnd = text.indexOf(0x0a)
  const head = v.parse(Head, parseJson(new TextDecoder().decode(text.subarray(0, headEnd))))
  return { head, plain: text.subarray(headEnd + 1), rest: part.slice(end) }
}

export const wordsOfPage = async (page: Blob): Promise<string> => (await open(page)).head.words

/** A PDF file of one page, made of the page's blob and its parts, one after another. */
export async function pdfOfPage(joined: Blob): Promise<Uint8Array<ArrayBuffer>> {
  const header = '%PDF-1.7\n'
  const pieces: BlobPart[] = [header]
  let [size, table, count] = [header.length, 'xref\n0 1\n0000000000 65535 f \n', 1]

  /** Gives the number of bytes that the listed objects take. */
  function add(listed: Opened['head']['plain'], content: Blob | Uint8Array<ArrayBuffer>): number {
    let at = 0
    for (const [number, length] of listed) {
      const [before, after] = [`${number} 0 obj\n`, '\nendobj\n']
      pieces.push(before, content.slice(at, (at += length)), after)
      table += `${number} 1\n${padded(size)} 00000 n \n`
      size += before.length + length + after.length
      count = Math.max(count, number + 1)
    }
    if (at > (content instanceof Blob ? content.size : content.length))
      throw new Error('A part is cut short.')
    return at
  }

  let room = 4 * MAX_BLOB_BYTES
  for (let left = joined; left.size > 0;) {
    const { head, plain, rest } = await open(left)
    if ((room -= plain.length) < 0) throw new Error('The page unpacks to too much.')
    add(head.plain, plain)
    left = rest.slice(add(head.packed, rest))
  }
  const trailer = `trailer\n<< /Size ${count} /Root ${CATALOG_NUMBER} 0 R >>\nstartxref\n${size}\n%%EOF\n`
  return new Uint8Array(await new Blob([...pieces, table, trailer]).arrayBuffer())
}
