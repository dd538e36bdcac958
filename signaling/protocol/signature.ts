import { nobleScheme, type SignatureScheme } from './signature-scheme'

/** The faster library is worth its download after so many checks within a time, or before so many at once. */
let worthLoading = { checks: 8, milliseconds: Infinity, atOnce: 32 }
const MAX_KNOWN_KEYS = 1024

export interface Signer {
  readonly publicKey: Uint8Array
  sign(statement: Uint8Array): Uint8Array
}

let scheme = nobleScheme
let loading: Promise<void> | undefined
let checks = 0
let countedFrom = 0
/** Keys that were found valid. Finding out takes as long as checking a signature, and a room uses few keys. */
const knownKeys = new Set<string>()

/** Signs and checks with this scheme from now on. */
export function useSignatureScheme(next: SignatureScheme): void {
  scheme = next
  loading = Promise.resolve()
  knownKeys.clear()
}

/** Changes to libsodium, which is ten times as fast. If it cannot be loaded, everything goes on as before. */
export function loadFastSignatures(): Promise<void> {
  return (loading ??= import('./sodium-scheme')
    .then(({ loadSodiumScheme }) => loadSodiumScheme())
    .then((sodium) => void (scheme === nobleScheme && useSignatureScheme(sodium)))
    .catch(() => {}))
}

/** For a device to which 150 kB matter more: only a far busier room is worth them. */
export function putOffFastSignatures(): void {
  worthLoading = { checks: 1000, milliseconds: 60_000, atOnce: 300 }
}

export const isWorthFastSignatures = (checksAtOnce: number): boolean => checksAtOnce > worthLoading.atOnce

export function signerFrom(seed: Uint8Array): Signer {
  const publicKey = scheme.publicKeyOf(seed)
  return { publicKey, sign: (statement) => scheme.sign(statement, seed, publicKey) }
}

function isValidKey(publicKey: Uint8Array): boolean {
  const name = String.fromCharCode(...publicKey)
  if (knownKeys.has(name)) return true
  if (!scheme.isValidKey(publicKey)) return false
  if (knownKeys.size >= MAX_KNOWN_KEYS) knownKeys.clear()
  knownKeys.add(name)
  return true
}

/** The one check of a signature, for the app and the server. */
export function isSigned(statement: Uint8Array, signature: Uint8Array, publicKey: Uint8Array): boolean {
  if (signature.length !== 64 || publicKey.length !== 32) return false
  if (Date.now() - countedFrom > worthLoading.milliseconds) [checks, countedFrom] = [0, Date.now()]
  if (++checks === worthLoading.checks) void loadFastSignatures()
  return isValidKey(publicKey) && scheme.verify(statement, signature, publicKey)
}
