import * as v from 'valibot'
import { isValid, pickRecord, readRecord, recordOf } from '../board/document/record'
import { isRecord } from '../board/document/field'
import { asChosen } from '../board/placement'
import { blobsOf, type Shape } from '../board/shape'
import { CarriedRound, carriedRounds } from '../board/voting/carried'
import type { Drawing, FileShape } from './drawing'
import type { Contents } from './export/request'
import { partOf, type Job } from './job'
import { jsonWithList, parseJson, textOf } from './json'
import { packBytes, unpackBytes } from './json-bytes'
import { FILE_LIMITS } from './limits'
import { Refusal } from './refusal'
import { readZip, writeZip } from './zip'

const VERSION = 1
const BOARD_ENTRY = 'board.json'
const PICTURE_FOLDER = 'pictures/'

const Header = v.object({ format: v.literal('meshboard'), version: v.number() })
const Content = v.object({
  title: v.optional(v.string(), ''),
  shapes: v.array(v.unknown()),
  rounds: v.optional(v.array(CarriedRound)),
})

export async function writeMeshboard(
  { title, shapes, pictures, rounds = [] }: Contents,
  job: Job,
): Promise<Blob> {
  const entriesOf = (shape: Shape): string[] => [
    JSON.stringify({ id: shape.id, ...recordOf(asChosen(shape)) }, packBytes),
  ]
  const ended = carriedRounds(rounds)
  const header = { format: 'meshboard', version: VERSION, title, ...(ended.length > 0 && { rounds: ended }) }
  const board = await jsonWithList(header, { name: 'shapes', items: shapes, entriesOf }, partOf(job, 0, 0.5))
  const entries = [
    { name: BOARD_ENTRY, content: board },
    ...[...pictures].map(([hash, content]) => ({ name: PICTURE_FOLDER + hash, content, compress: false })),
  ]
  return writeZip(entries, partOf(job, 0.5, 1))
}

function readShape(entry: unknown): FileShape {
  const fields = unpackBytes(entry)
  if (!isRecord(fields)) throw new Refusal('damaged')
  const { id, ...record } = fields
  const exceeds = (field: string): boolean => field in record && !isValid(field, record[field])
  if (['x', 'y', 'width', 'height'].some(exceeds)) throw new Refusal('coordinates')
  if (typeof record.text === 'string' && exceeds('text')) throw new Refusal('text')
  const shape = typeof id === 'string' && readRecord(id, record)
  if (!shape) throw new Refusal('damaged')
  // Defaults are most of a shape's fields, and would be copied at every step of the way to the board.
  const { type, order, frame, foreign } = shape
  return { ...pickRecord(shape, () => true), id, type, order, frame, foreign }
}

export async function readMeshboard(file: Blob): Promise<Drawing> {
  const zip = await readZip(file)
  const board = await zip.get(BOARD_ENTRY)?.()
  const json = board && parseJson(await textOf(board))
  if (!v.is(Header, json)) throw new Refusal('notABoard')
  if (json.version > VERSION) throw new Refusal('newer')
  const { title, shapes: entries, rounds } = v.parse(Content, json)
  if (entries.length > FILE_LIMITS.shapes) throw new Refusal('shapes')
  const shapes = entries.map(readShape)
  if (new Set(shapes.map(({ id }) => id)).size < shapes.length) throw new Refusal('damaged')
  const pictures = new Map<string, Blob>()
  for (const hash of new Set(shapes.flatMap(blobsOf))) {
    const picture = await zip.get(PICTURE_FOLDER + hash)?.()
    if (picture) pictures.set(hash, picture)
  }
  return { source: 'meshboard', title, shapes, pictures, rounds, notices: {} }
}
