import * as v from 'valibot'
import {
  deviceKeyOf,
  KeyChain,
  ROLES,
  roleThatSigned,
  statement,
  type Role,
} from '../../../signaling/protocol/proof'
import { isSigned } from '../../../signaling/protocol/signature'
import { bytes, count } from '../../../signaling/protocol/wire'
import type { Access } from '../access/keys'
import type { OpenBoard } from '../open-board'
import { Profile } from '../sync/presence/profile'
import { Shelf } from './shelf'
import { tagOf } from './team-keys'

const subject = v.pipe(v.string(), v.regex(/^[\w-]{42}[AEIMQUYcgkosw048]$/))
const role = v.picklist(ROLES)

/** What a device says of itself. It signs that, and so does the role's key, so nobody can claim a role above their own. */
export const Card = v.object({
  subject,
  profile: Profile,
  role,
  at: count,
  hasLeft: v.boolean(),
  signature: bytes(64),
  chain: KeyChain,
  roleSignature: bytes(64),
})
export type Card = v.InferOutput<typeof Card>

/** An owner's word that a device belongs in one of the team's rooms. */
const Confirmation = v.object({ subject, profile: Profile, role, chain: KeyChain, signature: bytes(64) })
type Confirmation = v.InferOutput<typeof Confirmation>

/** One device in a team. */
export interface Member {
  readonly subject: string
  readonly profile: Profile
  readonly role: Role
  /** On which day, by its own clock. Null if that is not known. */
  readonly lastHere: number | null
  /** Anyone with a link can add a device under any name, so only an owner's word earns it the next link. */
  readonly isConfirmed: boolean
}

const cardStatement = ({
  subject,
  profile,
  role,
  at,
  hasLeft,
}: Omit<Card, 'signature' | 'chain' | 'roleSignature'>): Uint8Array =>
  statement('member', subject, profile.name, profile.color, role, at, hasLeft)

const confirmationStatement = ({
  subject,
  profile,
  role,
}: Pick<Member, 'subject' | 'profile' | 'role'>): Uint8Array =>
  statement('confirmed', subject, profile.name, profile.color, role)

export const isAbove = (a: Role, b: Role): boolean => ROLES.indexOf(a) > ROLES.indexOf(b)
const dayOf = (time: number): string => new Date(time).toDateString()

/** Who is in a team. */
export class Roster {
  private readonly cards: Shelf<Card>
  private readonly confirmations: Shelf<Confirmation>
  private readonly verdicts = new WeakMap<object, Map<string, boolean>>()

  constructor(private readonly opened: OpenBoard) {
    this.cards = new Shelf(opened.board, 'members', Card)
    this.confirmations = new Shelf(opened.board, 'confirmations', Confirmation)
  }

  private get team(): Access {
    return this.opened.sharing.access.get()
  }

  /** Owners first, and then by name. */
  members(): Member[] {
    const subjects = [...this.cards.all().values(), ...this.confirmations.all().values()].map(
      (one) => one.subject,
    )
    return [...new Set(subjects)]
      .flatMap((one) => this.member(one) ?? [])
      .sort(
        (a, b) =>
          ROLES.indexOf(b.role) - ROLES.indexOf(a.role) || a.profile.name.localeCompare(b.profile.name),
      )
  }

  /** This device's card, unless the team has one that says the same of today. */
  dueCard(profile: Profile, at: number, hasLeft = false): Card | undefined {
    const { device } = this.opened
    const { own, role } = this.team
    const listed = this.cardOf(device.subject)
    const isSame =
      listed &&
      this.isOfThisRoom(listed) &&
      !isAbove(role, listed.role) &&
      listed.hasLeft === hasLeft &&
      listed.profile.name === profile.name &&
      (dayOf(listed.at) === dayOf(at) || listed.at > at)
    if (isSame) return undefined
    // Of two cards the later holds, even if the clock has been put back.
    const said = {
      subject: device.subject,
      profile,
      role,
      at: Math.max(Math.floor(at), (listed?.at ?? 0) + 1),
      hasLeft,
    }
    const signed = cardStatement(said)
    return {
      ...said,
      signature: device.signer.sign(signed),
      chain: own.chain,
      roleSignature: own.signer.sign(signed),
    }
  }

  /** Writes a card down, if it is true and news. A viewer's comes by way of an editor. */
  enter(card: Card): void {
    const listed = this.cardOf(card.subject)
    if (listed && listed.at >= card.at) return
    if (this.isFromDevice(card) && this.isOfThisRoom(card)) this.cards.set(card.subject, card)
  }

  /** Gives an owner's word for a member, in this room or in the one that the team is about to move to. */
  confirm({ subject, profile, role }: Member, { owner, room }: Access = this.team): void {
    if (!owner) throw new Error('Only an owner can confirm a member.')
    const said = { subject, profile, role }
    const signature = owner.signer.sign(confirmationStatement(said))
    this.confirmations.set(`${tagOf(room)} ${subject}`, { ...said, chain: owner.chain, signature })
  }

  private member(subject: string): Member | undefined {
    const [card, confirmed] = [this.cardOf(subject), this.confirmationOf(subject)]
    const proven = card && this.isOfThisRoom(card) ? card : undefined
    const best = proven && (!confirmed || isAbove(proven.role, confirmed.role)) ? proven : confirmed
    if (!best || proven?.hasLeft) return undefined
    return {
      subject,
      profile: (card ?? best).profile,
      role: best.role,
      lastHere: card?.at ?? null,
      isConfirmed: best === confirmed || best.role === 'owner',
    }
  }

  private cardOf(subject: string): Card | undefined {
    const card = this.cards.get(subject)
    return card?.subject === subject && this.isFromDevice(card) ? card : undefined
  }

  private confirmationOf(subject: string): Confirmation | undefined {
    const { room } = this.team
    const found = this.confirmations.get(`${tagOf(room)} ${subject}`)
    if (found?.subject !== subject) return undefined
    const isOwners = (): boolean =>
      roleThatSigned(room, found.chain, confirmationStatement(found), found.signature) === 'owner'
    return this.once(found, room, isOwners) ? found : undefined
  }

  private isFromDevice(card: Card): boolean {
    return this.once(card, 'device', () =>
      isSigned(cardStatement(card), card.signature, deviceKeyOf(card.subject)),
    )
  }

  private isOfThisRoom(card: Card): boolean {
    const { room } = this.team
    return this.once(
      card,
      room,
      () => roleThatSigned(room, card.chain, cardStatement(card), card.roleSignature) === card.role,
    )
  }

  /** Signatures are slow to check, and the roster is read at every change. */
  private once(entry: object, question: string, check: () => boolean): boolean {
    const known = this.verdicts.get(entry) ?? new Map<string, boolean>()
    const verdict = known.get(question) ?? check()
    this.verdicts.set(entry, known.set(question, verdict))
    return verdict
  }
}
