import type { Requester } from '../gateway/requester'
import type { ClientMessage } from '../protocol/client-messages'
import { isSwitchedOff, type HoldProblem } from '../protocol/holding'
import { LIMITS } from '../protocol/limits'
import type { Of, ServerMessage } from '../protocol/messages'
import { ITEM_OVERHEAD_BYTES, type HeldBoard } from './held-board'
import { LOG, type HeldBoards } from './held-boards'
import { Upload } from './upload'

export type HoldRequest = Of<ClientMessage, `held-${string}`>
type Answer = Omit<Of<ServerMessage, 'held-answer'>, 'type' | 'id'>
type Put = Of<HoldRequest, 'held-put'>

/** The most that one answer to a read carries. */
const PAGE_BYTES = 2 * LIMITS.heldPieceBytes

/** Carries out a member's request about the held copy of its own room. */
export function serveHeld(request: HoldRequest, requester: Requester, held: HeldBoards): void {
  const board = held.get(requester.claims.room)
  const answer = (id: number, fields: Answer): void => requester.send({ type: 'held-answer', id, ...fields })
  switch (request.type) {
    case 'held-read':
      return answer(
        request.id,
        board?.id === request.copy ? read(board, request, requester) : { problem: 'gone' },
      )
    case 'held-get': {
      const { at, item } = request
      const data = board?.find(item)?.data
      held.noteUse(requester.claims.room)
      const piece = data && { size: data.length, data: data.subarray(at, at + LIMITS.heldPieceBytes) }
      return answer(request.id, piece ?? { problem: 'gone' })
    }
    case 'held-put':
      return answer(request.id, put(request, requester, held))
    case 'held-forget': {
      // Someone who has not read all of the board cannot know which pictures it shows.
      if (board?.id !== request.copy || board.head !== request.after) return
      const removed = request.pictures.filter((name) => board.forgetPicture(name))
      return requester.room.broadcast({ type: 'held-pictures', added: [], removed })
    }
    case 'held-briefly':
      return held.keepBriefly(requester.claims.room)
    case 'held-switch':
      return flip(request.turn, requester, held)
  }
}

function read(
  board: HeldBoard,
  { after, state }: Of<HoldRequest, 'held-read'>,
  { report }: Requester,
): Answer {
  const sequence = board.withState(state)?.sequence
  const unread = board.after(Math.max(after, sequence ?? 0))
  const size = unread.reduce((total, { data }) => total + data.length, 0)
  if (after === 0 && size > 0)
    report({ event: 'replayed', entries: unread.length, bytes: size, from_snapshot: sequence === undefined })
  const envelopes: NonNullable<Answer['envelopes']> = []
  let left = PAGE_BYTES
  for (const { sequence, data } of unread) {
    if (left <= 0) break
    envelopes.push([sequence, data.length, data.length <= LIMITS.heldPieceBytes ? data : null])
    left -= data.length
  }
  return { sequence, envelopes, size }
}

/** Switching off drops the copy. The turn is remembered, so that a member who has not heard cannot fill it again. */
function flip(turn: number, { claims, giver }: Requester, held: HeldBoards): void {
  const { room } = claims
  if (turn <= (held.get(room)?.turn ?? 0)) return
  if (isSwitchedOff(turn)) held.drop(room)
  const board = held.makeSpace(room, giver.address, 0)
  if (typeof board === 'string') return
  board.turn = turn
  held.announce(room)
}

function put(request: Put, requester: Requester, held: HeldBoards): Answer {
  const { room, channel } = requester.claims
  const name = request.picture ?? LOG
  // What comes in one piece waits for nobody, since its tab may be closing.
  const isSingle = request.at === 0 && request.data.length === request.size
  const arriving = isSingle ? undefined : held.arriving(room, name, channel)
  const upload =
    arriving !== 'busy' && request.at === 0 ? admit(request, requester, held) : (arriving ?? 'gone')
  if (typeof upload === 'string') return { problem: upload }
  const { percent } = upload
  // Tiny pieces would let a member keep the place for ever.
  const isFullPiece = request.data.length >= Math.min(LIMITS.heldPieceBytes, upload.data.length - request.at)
  if (!isFullPiece || !upload.add(request.at, request.data)) {
    if (arriving) held.abandon(room, name)
    return { problem: 'gone' }
  }
  if (!upload.isComplete) {
    if (request.at === 0) held.begin(room, name, channel, upload)
    else if (name === LOG && upload.percent > percent) held.announce(room)
    return {}
  }
  if (!isSingle) held.end(room, name)
  return keep(name, upload, requester, held)
}

/** Decides on the first piece whether the whole will be taken. */
function admit({ picture, claim, size }: Put, requester: Requester, held: HeldBoards): Upload | HoldProblem {
  const { claims, giver, report } = requester
  const board = held.get(claims.room)
  const head = board?.head ?? 0
  const isPassing = giver.isEditor && !picture && !!claim?.isPassing
  if (held.isOff(claims.room) && !isPassing) return 'off'
  if (picture) {
    if (!board || head === 0) return 'gone'
    if (!board.takesPicture(picture, giver)) return 'busy'
  } else if (!claim || (claim.after > 0 && (claim.copy !== board?.id || claim.after > head))) return 'gone'
  // Someone else has filled the server meanwhile, probably with the same.
  else if (claim.after === 0 && head > 0 && size > LIMITS.heldPieceBytes) return 'busy'

  const space =
    picture && !board?.hasPlaceFor(picture)
      ? 'too-large'
      : held.makeSpace(claims.room, giver.address, size && size + ITEM_OVERHEAD_BYTES)
  if (typeof space !== 'string') return new Upload(size, giver, picture ? undefined : claim)
  report({ event: 'snapshot_over_budget' })
  // A copy that is known to lack changes must not pass for the board. The editor has all that it held.
  if (!picture && giver.isEditor && claim?.after === head && claim.replaces === undefined)
    held[isPassing ? 'empty' : 'drop'](claims.room)
  return space
}

function keep(name: string, upload: Upload, requester: Requester, held: HeldBoards): Answer {
  const { claims, viewKey, room, report } = requester
  const { data, giver, claim } = upload
  const board = held.get(claims.room)
  if (!board) return { problem: 'gone' }
  if (!claim) {
    if (!board.takesPicture(name, giver) || !board.hasPlaceFor(name)) return { problem: 'busy' }
    board.addPicture(name, { data, giver })
    room.broadcast({ type: 'held-pictures', added: [[name, giver.isEditor]], removed: [] })
    return {}
  }
  const isTaken = data.length === 0 || upload.isAuthentic(claims.room, viewKey)
  const { isPassing } = board
  const isNext = isTaken && board.add({ data, giver }, claim)
  if (!isPassing) held.noteUse(claims.room)
  held.announce(claims.room)
  if (!isTaken) return { problem: 'forged' }
  if (data.length > 0 && (board.head === 1 || claim.replaces === 0)) report({ event: 'snapshot_stored' })
  return isNext ? { sequence: board.head } : {}
}
