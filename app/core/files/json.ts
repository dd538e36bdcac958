import { inSlices, type Job } from './job'
import { FILE_LIMITS } from './limits'
import { Refusal } from './refusal'
import { TextPile } from './text-pile'

const [QUOTE, BACKSLASH] = [0x22, 0x5c]
/** With this bit set, a square bracket becomes the curly one. */
const CURLY = 0x20
const [OPEN, CLOSE] = [0x7b, 0x7d]

/** JSON.parse takes any depth and any number of values, and can run the tab out of memory. */
function checkStructure(json: string): void {
  let [depth, containers] = [0, 0]
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at)
    if (code === QUOTE) {
      while (++at < json.length && json.charCodeAt(at) !== QUOTE) if (json.charCodeAt(at) === BACKSLASH) at++
    } else if ((code | CURLY) === OPEN) {
      if (++depth > FILE_LIMITS.jsonDepth) throw new Refusal('depth')
      if (++containers > FILE_LIMITS.jsonContainers) throw new Refusal('parts')
    } else if ((code | CURLY) === CLOSE) depth--
  }
  if (depth > 0) throw new Refusal('truncated')
}

export function parseJson(json: string): unknown {
  checkStructure(json)
  try {
    return JSON.parse(json)
  } catch (cause) {
    throw new Refusal('syntax', cause)
  }
}

export async function textOf(file: Blob): Promise<string> {
  if (file.size > FILE_LIMITS.textBytes) throw new Refusal('textBytes')
  const bytes = await file.arrayBuffer()
  try {
    // As a stream, so that a file cut off within a letter is reported as cut off.
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true })
  } catch (cause) {
    throw new Refusal('encoding', cause)
  }
}

/** A JSON object that ends in one long list, with a line for each entry that `entriesOf` gives. */
export async function jsonWithList<Item>(
  fields: object,
  list: { name: string; items: readonly Item[]; entriesOf(item: Item): readonly string[] },
  job: Job,
): Promise<Blob> {
  const json = new TextPile()
  json.add(JSON.stringify({ ...fields, [list.name]: [] }).slice(0, -2))
  let separator = '\n'
  await inSlices(list.items, job, (item) => {
    for (const entry of list.entriesOf(item)) {
      json.add(separator + entry)
      separator = ',\n'
    }
  })
  json.add('\n]}\n')
  return json.blob()
}
