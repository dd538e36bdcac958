import { subjectOf } from '../../../signaling/protocol/proof'
import { signerFrom, type Signer } from '../../../signaling/protocol/signature'

export const DEVICE_SEED_BYTES = 32

/** A browser profile's identity. */
export interface Device {
  readonly seed: Uint8Array
  readonly signer: Signer
  readonly subject: string
}

export function deviceFrom(seed: Uint8Array): Device {
  const signer = signerFrom(seed)
  return { seed, signer, subject: subjectOf(signer.publicKey) }
}
