import { hex } from '@scure/base'
import * as v from 'valibot'
import { KeyChain, roleThatSigned, roomOf, statement } from '../../../signaling/protocol/proof'
import { bytes, count } from '../../../signaling/protocol/wire'
import type { Access } from '../access/keys'
import { roomBefore } from '../access/succession-notes'
import { MAX_BOARDS } from './show'

/** A screen that has missed more of its team's resets than this has to be adopted again. */
export const MAX_EARLIER_ROOMS = 64

const Signed = v.object({ chain: KeyChain, signature: bytes(64) })

/** All that a screen is told, and all the keys that it holds. */
export const Instructions = v.object({
  name: v.string(),
  links: v.pipe(v.array(v.string()), v.maxLength(MAX_BOARDS)),
  /** As in a kiosk's address. */
  query: v.string(),
  reloadedAt: count,
  isRemoved: v.boolean(),
})
export type Instructions = v.InferOutput<typeof Instructions>

/** Instructions that are sealed to one screen and signed with its team's edit key, so any member can carry them. */
export const Order = v.object({
  ...Signed.entries,
  serial: count,
  /** A hash of what it was made from, by which editors see that it is out of date. */
  basis: v.string(),
  sealed: bytes(16_384),
  /** Each earlier room's word for the team's next one, latest first. */
  earlier: v.pipe(v.array(Signed), v.maxLength(MAX_EARLIER_ROOMS)),
})
export type Order = v.InferOutput<typeof Order>
type Terms = Omit<Order, 'chain' | 'signature'>

const statementOf = (screen: string, { serial, basis, sealed }: Terms): Uint8Array =>
  statement('screen order', screen, serial, basis, sealed)

export const idOf = ({ signature }: Order): string => hex.encode(signature.subarray(0, 12))

export function signOrder(screen: string, terms: Terms, { chain, signer }: Access['own']): Order {
  return { ...terms, chain, signature: signer.sign(statementOf(screen, terms)) }
}

function descendsFrom(order: Order, ancestor: string): boolean {
  let room: string | null = roomOf(order.chain)
  for (const note of order.earlier) {
    room = room && roomBefore(room, note)
    if (room === ancestor) return true
  }
  return false
}

/**
 * Whether an order takes the place of another: a later one of the same team, or any from after that team's reset.
 * So a screen that has heard of a reset no longer obeys whoever was removed.
 */
export function supersedes(screen: string, order: Order, current?: Order): boolean {
  const room = roomOf(order.chain)
  const isLater =
    !current ||
    (room === roomOf(current.chain)
      ? order.serial > current.serial || (order.serial === current.serial && idOf(order) > idOf(current))
      : descendsFrom(order, roomOf(current.chain)))
  return (
    isLater && roleThatSigned(room, order.chain, statementOf(screen, order), order.signature) === 'editor'
  )
}
