import { bytesToHex } from '@noble/hashes/utils.js'
import { statement } from '../../../signaling/protocol/proof'
import type { Grant } from './keys'

/** The mark that all of a board's later links carry. It comes from the board's first room. */
export const lineageOf = ({ lineage }: Grant, room: string): string =>
  lineage ?? bytesToHex(statement('lineage', room).subarray(0, 4))
