import { x25519 } from '@noble/curves/ed25519.js'
import { equalBytes } from '@noble/curves/utils.js'
import { concatBytes } from '@noble/hashes/utils.js'
import type { RandomBytes } from '../../../signaling/platform/clock'
import { statement } from '../../../signaling/protocol/proof'
import { decrypt, encrypt } from './cipher'

// A guest commits to a key, the host answers with its own, and only then does the guest reveal. So whoever is in
// the middle has to choose its key before it can know the symbol, and cannot search for one that matches.

const KEY_BYTES = 32

/** Pictures that every system has, and that differ in outline as well as colour. */
const PICTURES = [
  ...'🐶🐱🐴🐷🐘🐰🐼🐓🐧🐢🐟🐙🐌🐝🐍🐫🌻🌳🌵🍄🌍🌙🌈🔥🍌🍎🍓🌽🍕🎂🍇🍦👓🎩👑👟👕🎁🎈💡📕📎🔑🔨🔔📷🚂🚲🚀🚗🏠🏆🏀🎸🎺🎧🎲🎨💎👻👀👍🌂🚩',
]
const PICTURES_IN_SYMBOL = 4

/** What a host and a guest share once they have each other's keys. */
export interface Meeting {
  /** The same on both screens, unless someone is in the middle. */
  readonly symbol: readonly string[]
  seal(what: 'name' | 'link', plain: Uint8Array): Uint8Array
  open(what: 'name' | 'link', sealed: Uint8Array): Uint8Array | null
}

const commitmentTo = (code: string, key: Uint8Array): Uint8Array => statement('knock', code, key)

function meet(
  secret: Uint8Array,
  theirs: Uint8Array,
  transcript: unknown[],
  random: RandomBytes,
): Meeting | null {
  try {
    const key = statement('meeting', ...transcript, x25519.getSharedSecret(secret, theirs))
    const picks = statement('symbol', key).subarray(0, PICTURES_IN_SYMBOL)
    return {
      symbol: Array.from(picks, (pick) => PICTURES[pick % PICTURES.length] ?? ''),
      seal: (what, plain) => encrypt(key, [what], plain, random),
      open: (what, sealed) => decrypt(key, [what], sealed),
    }
  } catch {
    // A key of the wrong length, or one that would make the secret known to all.
    return null
  }
}

export interface GuestSide {
  readonly commitment: Uint8Array
  /** For one host key only: a second would be chosen with the guest's key known. */
  reveal(hostKey: Uint8Array, name: Uint8Array): { meeting: Meeting; revelation: Uint8Array } | null
}

/** A guest's side of a knock. Its key is made for this knock, and never leaves the device. */
export function guestSide(code: string, random: RandomBytes): GuestSide {
  const secret = random(KEY_BYTES)
  const key = x25519.getPublicKey(secret)
  return {
    commitment: commitmentTo(code, key),
    reveal(hostKey, name) {
      const meeting = meet(secret, hostKey, [code, key, hostKey], random)
      return meeting && { meeting, revelation: concatBytes(key, meeting.seal('name', name)) }
    },
  }
}

export interface HostSide {
  readonly key: Uint8Array
  /** Null unless the guest reveals the key that it committed to. */
  accept(revelation: Uint8Array): { meeting: Meeting; name: Uint8Array } | null
}

/** A host's side of a knock. Each gets a new key, or a second knock could be prepared against the first one's. */
export function hostSide(code: string, commitment: Uint8Array, random: RandomBytes): HostSide {
  const secret = random(KEY_BYTES)
  const key = x25519.getPublicKey(secret)
  return {
    key,
    accept(revelation) {
      const guestKey = revelation.subarray(0, KEY_BYTES)
      if (!equalBytes(commitmentTo(code, guestKey), commitment)) return null
      const meeting = meet(secret, guestKey, [code, guestKey, key], random)
      const name = meeting?.open('name', revelation.subarray(KEY_BYTES))
      return meeting && name ? { meeting, name } : null
    },
  }
}
