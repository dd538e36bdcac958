import { equalBytes } from '@noble/curves/utils.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { base64urlnopad } from '@scure/base'
import { HASH_BYTES, ROLES, statement, type Role } from '../../../signaling/protocol/proof'
import { t } from '../language/translate'
import { SECRET_BYTES, type Grant, type TeamKind } from './keys'

const LETTERS: Readonly<Record<Role, string>> = { owner: 'o', editor: 'e', viewer: 'v' }
/** A link ends in a checksum. Without one, a mistyped link would open another, empty board. */
const CHECK_BYTES = 3

const checkOf = ({ role, secret, above, kind }: Grant): Uint8Array =>
  statement(kind ?? 'link', role, secret, above).slice(0, CHECK_BYTES)

/** A team's link begins with the first letter of its kind. */
export const kindOfLink = (fragment: string): TeamKind | undefined =>
  (['team', 'devices'] as const).find((kind) => kind[0] === fragment[0])

/** The part of a link after `#`, which never reaches the server. */
export function fragmentOf(grant: Grant): string {
  const keys = base64urlnopad.encode(concatBytes(grant.secret, grant.above, checkOf(grant)))
  return (grant.kind?.[0] ?? '') + LETTERS[grant.role] + keys + (grant.lineage ? `.${grant.lineage}` : '')
}

/** Throws a message for the user. What a chat message adds after a link, such as a full stop, is ignored. */
export function readFragment(whole: string): Grant {
  const kind = kindOfLink(whole)
  const fragment = kind ? whole.slice(1) : whole
  const role = ROLES.find((candidate) => fragment.startsWith(LETTERS[candidate]))
  const mistyped = t(
    'This link has a wrong character in it, so it cannot open a board. Copy it again, or scan the QR code.',
  )
  if (!role) throw new Error(mistyped)
  const aboveBytes = role === 'owner' ? 0 : HASH_BYTES
  const length = Math.ceil(((SECRET_BYTES + aboveBytes + CHECK_BYTES) * 4) / 3)
  const text = fragment.slice(1, 1 + length)
  if (text.length < length)
    throw new Error(
      t('This link is cut short, so it cannot open a board. Ask for it again, or scan the QR code.'),
    )
  try {
    const bytes = base64urlnopad.decode(text)
    const grant = {
      role,
      kind,
      secret: bytes.slice(0, SECRET_BYTES),
      above: bytes.slice(SECRET_BYTES, -CHECK_BYTES),
      lineage: /^\.([\da-f]{8})/.exec(fragment.slice(1 + length))?.[1],
    }
    if (equalBytes(checkOf(grant), bytes.slice(-CHECK_BYTES))) return grant
  } catch {
    // A character that base64url does not have is one more way to be mistyped.
  }
  throw new Error(mistyped)
}
