import { base64urlnopad } from '@scure/base'
import { HASH_BYTES, statement } from '../../../../signaling/protocol/proof'

/** What the server knows a board's digest or a picture's hash by. Without the key it cannot test a guess at either. */
export const heldName = (
  contentKey: Uint8Array,
  purpose: 'state' | 'picture' | 'erasure',
  value: string,
): string => base64urlnopad.encode(statement('held', purpose, contentKey, value).subarray(0, HASH_BYTES))
