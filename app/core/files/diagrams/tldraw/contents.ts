import { getFloat16 } from '@petamoriken/float16'
import type * as v from 'valibot'
import { isRecord } from '../../../board/document/field'
import type { InkSample } from '../../../board/ink'
import { safeLink } from '../../../board/link'
import type { TextFormat } from '../../../board/text/runs'
import { bytesOfByteString } from '../../byte-string'
import { table } from '../lenient'
import { itemFormat, WordsBuilder, type Words } from '../words'
import type { Segment } from './records'

const MARKS = table<TextFormat>({
  ...{
    bold: { bold: true },
    italic: { italic: true },
    underline: { underline: true },
    strike: { strike: true },
  },
  ...{ code: { code: true }, highlight: { highlight: 'yellow' } },
})
const HEADINGS = ['heading1', 'heading2', 'heading3'] as const

const recordsIn = (value: unknown): Readonly<Record<string, unknown>>[] =>
  Array.isArray(value) ? value.filter(isRecord) : []
const attributeOf = ({ attrs }: Readonly<Record<string, unknown>>, name: string): unknown =>
  isRecord(attrs) && attrs[name]

/** The words of a TipTap document, in which tldraw has kept text since 2025. */
export function richWords(document: unknown): Words {
  const words = new WordsBuilder()
  function write(node: Readonly<Record<string, unknown>>, outer: TextFormat, isNumbered: boolean): void {
    let format = node.type === 'listItem' ? itemFormat(outer, isNumbered) : outer
    if (node.type === 'heading')
      format = { block: HEADINGS[Number(attributeOf(node, 'level')) - 1] ?? 'heading3' }
    for (const mark of recordsIn(node.marks)) {
      const link = safeLink(String(attributeOf(mark, 'href')))
      format = { ...format, ...MARKS.get(String(mark.type)), ...(link && { link }) }
    }
    if (typeof node.text === 'string') words.add(node.text, format)
    for (const child of recordsIn(node.content)) write(child, format, node.type === 'orderedList')
    if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'hardBreak') words.add('\n')
  }
  if (isRecord(document)) write(document, {}, false)
  return words.finish()
}

/**
 * A stroke's samples. They are a list, or base64: in `points` as half floats, or in `path` as one point of whole
 * floats and then the step to each of the others as half floats.
 */
export function samplesOf({ points, path, dim }: v.InferOutput<typeof Segment>): InkSample[] {
  if (Array.isArray(points)) return points.map(({ x, y, z }) => ({ x, y, pressure: z }))
  const view = new DataView(bytesOfByteString(atob(points ?? path)).buffer)
  const count = dim === 2 ? 2 : 3
  const samples: InkSample[] = []
  let values = [0, 0, 0].slice(0, count)
  for (
    let at = 0, size = points ? 2 : 4;
    at + count * size <= view.byteLength;
    at += count * size, size = 2
  ) {
    values = values.map((before, index) =>
      size === 4
        ? view.getFloat32(at + index * 4, true)
        : getFloat16(view, at + index * 2, true) + (points ? 0 : before),
    )
    const [x = 0, y = 0, pressure = 0.5] = values
    samples.push({ x, y, pressure })
  }
  return samples
}
