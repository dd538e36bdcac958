import * as v from 'valibot'
import { byteString, bytesOfByteString } from '../byte-string'
import type { FileKind } from '../file-kind'
import { inflate } from '../inflate'
import { parseJson, textOf } from '../json'
import { FILE_LIMITS } from '../limits'
import { chunksOfPng, type PngChunk } from '../png-chunks'
import { Refusal } from '../refusal'
import { unpackLzString } from './lz-string'

const PNG_KEYWORD = 'application/vnd.excalidraw+json\0'
const SVG_MARK = 'payload-type:application/vnd.excalidraw+json'
/** The mark comes before all that is drawn. */
const SVG_HEAD_BYTES = 2 ** 20
const Wrapper = v.object({ encoded: v.string(), compressed: v.optional(v.boolean()) })

/** A payload is a wrapper around the scene or, in the oldest files, the scene itself. */
async function unwrap(payload: string): Promise<unknown> {
  const json = parseJson(payload)
  if (!v.is(Wrapper, json)) return json
  const bytes = new Blob([bytesOfByteString(json.encoded)])
  return parseJson(await textOf(json.compressed ? await inflate(bytes) : bytes))
}

async function sceneChunkOf(png: Blob): Promise<PngChunk | undefined> {
  return (await chunksOfPng(png)).find(
    ({ type, data }) => type === 'tEXt' && byteString(data.subarray(0, PNG_KEYWORD.length)) === PNG_KEYWORD,
  )
}

async function sceneInPng(file: Blob): Promise<unknown> {
  const chunk = await sceneChunkOf(file)
  if (!chunk) return undefined
  // Widened first, since the decoder that browsers call Latin-1 changes 27 of the bytes.
  return unwrap(new TextDecoder('utf-16le').decode(Uint16Array.from(chunk.data.subarray(PNG_KEYWORD.length))))
}

async function sceneInSvg(file: Blob): Promise<unknown> {
  if (file.size > FILE_LIMITS.textBytes) throw new Refusal('textBytes')
  const svg = await file.text()
  const [, rest] = svg.split('<!-- payload-start -->', 2)
  if (rest === undefined) return undefined
  const end = rest.indexOf('<!-- payload-end -->')
  if (end < 0) throw new Refusal('truncated')
  const payload = atob(rest.slice(0, end))
  const isUtf8 = !svg.includes('payload-version:2')
  return unwrap(isUtf8 ? await textOf(new Blob([bytesOfByteString(payload)])) : payload)
}

function sceneInNote(markdown: string): unknown {
  // The note's own text, above the drawing, may have code blocks too.
  const drawing = markdown.split(/^#+ Drawing[ \t]*$/m).at(-1) ?? ''
  const [, language, rest] = drawing.split(/^```((?:compressed-)?json)/m, 3)
  if (rest === undefined) throw new Refusal('truncated')
  const [block = ''] = rest.split(/```\s*$/m, 1)
  return parseJson(
    language === 'json' ? block : unpackLzString(block.replace(/\s/g, ''), FILE_LIMITS.textBytes),
  )
}

/** Whether a picture has an Excalidraw scene inside it. */
export async function holdsScene(file: Blob, kind: FileKind): Promise<boolean> {
  if (kind === 'image/png') return !!(await sceneChunkOf(file))
  return kind === 'image/svg+xml' && (await file.slice(0, SVG_HEAD_BYTES).text()).includes(SVG_MARK)
}

/** The JSON in a file that may hold an Excalidraw scene. */
export async function sceneIn(file: Blob, kind: FileKind): Promise<unknown> {
  switch (kind) {
    case 'application/json':
      return parseJson(await textOf(file))
    case 'text/markdown':
      return sceneInNote(await textOf(file))
    case 'image/png':
      return sceneInPng(file)
    case 'image/svg+xml':
      return sceneInSvg(file)
    default:
      return undefined
  }
}
