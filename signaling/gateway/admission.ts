import { equalBytes } from '@noble/curves/utils.js'
import { hmac } from '@noble/hashes/hmac.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { utf8ToBytes } from '@noble/hashes/utils.js'
import { base64urlnopad } from '@scure/base'
import type { Allowance } from '../protocol/allowance'
import type { Credentials } from '../protocol/client-messages'

/** Phones change capitals and add spaces. */
export const plainCode = (typed: string): string => typed.trim().normalize('NFKC').toLowerCase()

const isSame = (a: string, b: string): boolean => equalBytes(sha256(utf8ToBytes(a)), sha256(utf8ToBytes(b)))

/**
 * Who may open a room on a server with an access code: whoever knows it, and whoever has been in that room before.
 * A pass follows from the code alone, so it outlasts a restart and is good on every process.
 */
export class Admission {
  constructor(
    private readonly code: string,
    /** Slow to derive from the code, so that a pass is no help in guessing it. */
    private readonly key: Uint8Array,
  ) {}

  passFor(room: string): string {
    return base64urlnopad.encode(hmac(sha256, this.key, utf8ToBytes(room)).subarray(0, 16))
  }

  /** Null for someone who may come in. */
  refusalOf(room: string, { pass, code }: Credentials, guesses?: Allowance): 'locked' | 'guessing' | null {
    if (pass && isSame(pass, this.passFor(room))) return null
    if (code === undefined) return 'locked'
    // The right code is refused too, or the refusal would tell a guesser as much as an answer.
    if (guesses?.has() === false) return 'guessing'
    if (isSame(plainCode(code), plainCode(this.code))) return null
    guesses?.take()
    return 'locked'
  }
}
