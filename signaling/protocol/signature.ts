import { nobleScheme, type SignatureScheme } from './signature-scheme'

/** After this many checks the room is a busy one, and the faster library is worth its download. */
let checksBeforeLoading = 8
const MAX_KNOWN_KEYS = 1024

export interface Signer {
  readonly publicKey: Uint8Array
  sign(statement: Uint8Array): Uint8Array
}

let scheme = nobleScheme
let loading: Promise<void> | undefined
let checks = 0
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
  checksBeforeLoading = 300
}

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
  if (++checks === checksBeforeLoading) void loadFastSignatures()
  return isValidKey(publicKey) && scheme.verify(statement, signature, publicKey)
}
