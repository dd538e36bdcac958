import * as Y from 'yjs'
import { writeUpdate, type Struct } from './write-update'

/** An update without the values that it both writes and deletes. Merging updates leaves those in. */
export function withoutDeletedValues(update: Uint8Array): Uint8Array {
  const { structs, ds } = Y.decodeUpdate(update)
  const runs = new Map<number, { client: number; from: number; structs: Struct[] }>()
  for (const struct of structs) {
    const { client, clock } = struct.id
    const isValue = struct instanceof Y.Item && struct.content instanceof Y.ContentAny && struct.length === 1
    if (isValue && Y.isDeleted(ds, struct.id)) struct.content = new Y.ContentDeleted(1)
    const run = runs.get(client) ?? { client, from: clock, structs: [] }
    runs.set(client, run)
    run.structs.push(struct)
  }
  const deletes = [...ds.clients].map(([client, ranges]) => ({
    client,
    ranges: ranges.flatMap(({ clock, len }) => [clock, clock + len]),
  }))
  return writeUpdate([...runs.values()], deletes)
}
