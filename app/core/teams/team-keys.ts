import { equalBytes } from '@noble/curves/utils.js'
import { hex } from '@scure/base'
import * as v from 'valibot'
import type { RandomBytes } from '../../../signaling/platform/clock'
import { hashKey, statement, subjectOf } from '../../../signaling/protocol/proof'
import { bytes, name, pack, unpack } from '../../../signaling/protocol/wire'
import { decrypt, encrypt } from '../access/cipher'
import { deviceFrom, type Device } from '../access/device'
import { accessFrom, seedOf, type Access, type Grant } from '../access/keys'
import { fragmentOf, readFragment } from '../access/link'
import { sealFor, unseal } from '../access/sealing'
import { t } from '../language/translate'
import type { OpenBoard } from '../open-board'
import { Shelf } from './shelf'

const MAX_LINK_BYTES = 256

/** A link at each of its roles, each readable from that role of the team upwards. */
export const SealedLink = v.object({
  /** The tag of the team's keys that it is sealed with. */
  under: name,
  room: name,
  view: v.pipe(v.string(), v.maxLength(MAX_LINK_BYTES)),
  edit: v.optional(bytes(MAX_LINK_BYTES)),
  owner: v.optional(bytes(MAX_LINK_BYTES)),
})
export type SealedLink = v.InferOutput<typeof SealedLink>

/** Written once for each of a team's rooms, by the owner who leads the team there. */
const Generation = v.object({
  /** The public owner key, to which editors seal what they must not be able to read. */
  ownerKey: bytes(32),
  /** The team's link before this one, so that what was sealed under it can still be opened. */
  before: v.optional(SealedLink),
})

/** Names a team's keys without naming their room. */
export const tagOf = (room: string): string => hex.encode(statement('team keys', room).subarray(0, 12))

const editKeyOf = ({ secret }: Grant): Uint8Array => statement('team edit links', secret)

function accessIn(fragment: string | null | undefined, room: string): Access | undefined {
  try {
    const access = accessFrom(readFragment(fragment ?? ''))
    return access.room === room ? access : undefined
  } catch {
    return undefined
  }
}

/** Seals and opens the links that a team lists, so that each member gets them at their own role and no higher. */
export class TeamKeys {
  private readonly generations: Shelf<v.InferOutput<typeof Generation>>
  private readonly earlier = new Map<string, Access>()
  private readonly ownerDevices = new WeakMap<Grant, Device>()

  constructor(
    private readonly opened: OpenBoard,
    private readonly random: RandomBytes,
  ) {
    this.generations = new Shelf(opened.board, 'keys', Generation)
  }

  private get team(): Access {
    return this.opened.sharing.access.get()
  }

  get tag(): string {
    return tagOf(this.team.room)
  }

  /** Has an owner write the public owner key, if it is missing or wrong. */
  publish(): void {
    const { owner } = this.team
    if (!owner || this.writtenOwnerKey()) return
    this.generations.set(this.tag, { ...this.generations.get(this.tag), ownerKey: owner.signer.publicKey })
  }

  /** Writes what the members of the next room will need. Nobody in this room can read its secrets. */
  prepare(next: Access): void {
    const ownerKey = next.own.signer.publicKey
    this.generations.set(tagOf(next.room), { ownerKey, before: this.sealUnder(next, ownerKey, this.team) })
  }

  /** Throws a message for the user if this device cannot. */
  seal(link: Access): SealedLink {
    this.opened.board.requireEditable()
    const ownerKey = this.team.owner?.signer.publicKey ?? this.writtenOwnerKey()
    if (!ownerKey) throw new Error(t('This team has not arrived yet. Try again when it is here.'))
    return this.sealUnder(this.team, ownerKey, link)
  }

  /** The strongest link that this member can read. */
  open(sealed: SealedLink): Access | undefined {
    return this.openUnder(this.keysAt(sealed.under), sealed)
  }

  /** The team's keys that have a tag, now or earlier. */
  keysAt(tag: string): Access | undefined {
    const seen = new Set<string>()
    let keys: Access | undefined = this.team
    while (keys && tagOf(keys.room) !== tag && !seen.has(keys.room)) {
      seen.add(keys.room)
      keys = this.before(keys)
    }
    return keys && tagOf(keys.room) === tag ? keys : undefined
  }

  private before(keys: Access): Access | undefined {
    const id = `${keys.room} ${keys.role}`
    const sealed = this.generations.get(tagOf(keys.room))?.before
    const found = this.earlier.get(id) ?? (sealed && this.openUnder(keys, sealed))
    if (found) this.earlier.set(id, found)
    return found
  }

  /** An edit link holds the hash of the owner key, so no editor can put another in its place. */
  private writtenOwnerKey(): Uint8Array | undefined {
    const [key, { editor }] = [this.generations.get(this.tag)?.ownerKey, this.team]
    return key && editor && equalBytes(hashKey(key, new Uint8Array()), editor.above) ? key : undefined
  }

  private sealUnder(team: Access, ownerKey: Uint8Array, { room, viewer, editor, owner }: Access): SealedLink {
    const { random } = this
    return {
      under: tagOf(team.room),
      room,
      view: fragmentOf(viewer),
      edit:
        editor && team.editor && encrypt(editKeyOf(team.editor), [room], pack(fragmentOf(editor)), random),
      owner: (owner && sealFor(subjectOf(ownerKey), pack(fragmentOf(owner)), random)) ?? undefined,
    }
  }

  private openUnder(team: Access | undefined, { room, view, edit, owner }: SealedLink): Access | undefined {
    const read = (plain: Uint8Array | null | undefined): Access | undefined =>
      plain ? accessIn(unpack(v.string(), plain), room) : undefined
    return (
      read(owner && team?.owner && this.unsealAsOwner(team.owner, owner)) ??
      read(edit && team?.editor && decrypt(editKeyOf(team.editor), [room], edit)) ??
      accessIn(view, room)
    )
  }

  private unsealAsOwner(owner: Grant, sealed: Uint8Array): Uint8Array | null {
    const device = this.ownerDevices.get(owner) ?? deviceFrom(seedOf(owner))
    this.ownerDevices.set(owner, device)
    try {
      return unseal(device, sealed)
    } catch {
      // An editor can write bytes that are no key.
      return null
    }
  }
}
