import { equalBytes } from '@noble/curves/utils.js'
import * as v from 'valibot'
import * as Y from 'yjs'
import { statement, type Revocation } from '../../../signaling/protocol/proof'
import { unpack } from '../../../signaling/protocol/wire'
import type { Device } from './device'
import { accessFrom, type Access } from './keys'
import { readFragment } from './link'
import { unseal } from './sealing'

/** A hash of which writes and deletions a document holds. Unlike a digest, it cannot be steered. */
export const stateOf = (doc: Y.Doc): Uint8Array => statement('state', Y.encodeSnapshot(Y.snapshot(doc)))

/** Whether a document is just as the owner's was at a reset. */
export const isAsAt = ({ state }: Revocation, doc: Y.Doc): boolean => equalBytes(state, stateOf(doc))

/** The new keys that a revocation holds for this device. */
export function accessAfter(revocation: Revocation, device: Device): Access | null {
  const sealed = revocation.grants.find(({ subject }) => subject === device.subject)?.sealed
  const plain = sealed && unseal(device, sealed)
  const fragment = plain && unpack(v.string(), plain)
  return fragment ? accessFrom(readFragment(fragment)) : null
}
