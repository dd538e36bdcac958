import { writeVarUint } from 'lib0/encoding'
import * as Y from 'yjs'
import type { Ranges } from './ranges'

export type Struct = ReturnType<typeof Y.decodeUpdate>['structs'][number]

/** One client's structs with no gap between them. The first may begin before `from`. */
export interface Run {
  readonly client: number
  readonly from: number
  readonly structs: readonly Struct[]
}

export interface Deletes {
  readonly client: number
  readonly ranges: Ranges
}

/** Encodes chosen structs and deletions as an update. Yjs itself can only write all that follows a state vector. */
export function writeUpdate(runs: readonly Run[], deletes: readonly Deletes[]): Uint8Array {
  const encoder = new Y.UpdateEncoderV1()
  const write = (...numbers: number[]): void =>
    numbers.forEach((number) => writeVarUint(encoder.restEncoder, number))
  write(runs.length)
  for (const { client, from, structs } of runs.toSorted((a, b) => b.client - a.client)) {
    write(structs.length, client, from)
    for (const struct of structs) struct.write(encoder, Math.max(0, from - struct.id.clock))
  }
  write(deletes.length)
  for (const { client, ranges } of deletes) {
    write(client, ranges.length / 2)
    ranges.forEach((bound, index) => write(index % 2 ? bound - (ranges[index - 1] ?? 0) : bound))
  }
  return encoder.toUint8Array()
}
