import * as v from 'valibot'
import type { Cancel } from '../../../../signaling/platform/clock'
import { pack, unpack } from '../../../../signaling/protocol/wire'
import type { Grant } from '../../access/keys'
import { guestSide, type Meeting } from '../../access/knock'
import { readFragment } from '../../access/link'
import type { Profile } from '../presence/profile'
import { Line, type JoinCodePorts, type JoinCodeTrouble } from './line'

export type KnockState =
  | { readonly name: 'knocking' }
  | { readonly name: 'waiting'; readonly symbol: readonly string[] }
  | { readonly name: 'admitted'; readonly grant: Grant }
  | { readonly name: 'ended'; readonly trouble: JoinCodeTrouble }

function grantIn(meeting: Meeting, sealed: Uint8Array): Grant | null {
  const plain = meeting.open('link', sealed)
  try {
    return plain && readFragment(unpack(v.string(), plain) ?? '')
  } catch {
    return null
  }
}

/** Asks to be let in. It never tries again by itself, since each try is one more chance for an impostor's symbol. */
export function knock(
  ports: JoinCodePorts,
  code: string,
  profile: Profile,
  report: (state: KnockState) => void,
): Cancel {
  const side = guestSide(code, ports.random)
  let meeting: Meeting | undefined

  function hearKey(hostKey: Uint8Array): void {
    const answer = side.reveal(hostKey, pack(profile))
    if (!answer) return line.end('invalid')
    meeting = answer.meeting
    line.send({ type: 'say', payload: answer.revelation })
    report({ name: 'waiting', symbol: meeting.symbol })
  }

  function hearLink(grant: Grant | null): void {
    if (!grant) return line.end('invalid')
    line.close()
    report({ name: 'admitted', grant })
  }

  const line = new Line(
    ports,
    code,
    { type: 'knock', payload: side.commitment },
    {
      message(message) {
        if (message.type !== 'said') line.end('invalid')
        else if (meeting) hearLink(grantIn(meeting, message.payload))
        else hearKey(message.payload)
      },
      ended: (trouble) => report({ name: 'ended', trouble }),
    },
  )
  report({ name: 'knocking' })
  return () => line.close()
}
