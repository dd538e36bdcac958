import type { Member } from '../../../signaling/protocol/messages'
import { channelOf } from '../../../signaling/protocol/proof'
import type { Device } from '../access/device'
import type { Access } from '../access/keys'

export interface Identity {
  readonly access: Access
  readonly device: Device
  readonly tab: string
  /** It has come in the background, and is shown to nobody. */
  readonly isVisiting?: boolean
}

export type Sender = Pick<Member, 'channel' | 'subject' | 'role'>

export function senderFor({ access, device, tab }: Identity): Sender {
  return { channel: channelOf(device.signer.publicKey, tab), subject: device.subject, role: access.role }
}

/** A member's channel, device and role as one string. Ciphertexts are bound to it, so the server cannot misname them. */
export const nameOf = ({ channel, subject, role }: Sender): string => `${channel} ${subject} ${role}`
