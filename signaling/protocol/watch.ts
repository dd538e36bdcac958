import * as v from 'valibot'
import { count, message, name } from './wire'

/** One path for everyone, so that a proxy sends all watchers to the same process. */
export const WATCH_PATH = 'watch'

export const WATCH_LIMITS = { boards: 2000, boardsPerMessage: 250, othersPerCall: 8 } as const

export const TAG_LENGTH = 16
export const MARK_LENGTH = 8

/** Stands for a board. It comes from the board's key, so the room's id does not give it. */
const tag = v.pipe(name, v.length(TAG_LENGTH))
/** Stands for one state of a board. The server can only compare it with others. */
const mark = v.pipe(name, v.length(MARK_LENGTH))

/** Where a watcher is: in the room and wanting others to come, in the room, or not in it. Most urgent first. */
export const PLACES = ['waiting', 'present', 'away'] as const
export type Place = (typeof PLACES)[number]
const place = v.picklist(PLACES)

const perMessage = <Item extends v.GenericSchema>(item: Item): v.GenericSchema<v.InferOutput<Item>[]> =>
  v.pipe(v.array(item), v.maxLength(WATCH_LIMITS.boardsPerMessage))

/** The last part says that the watcher has just been in the room, so the room has no news beyond this mark. */
const Report = v.tuple([tag, mark, place, v.boolean()])
export type Report = v.InferOutput<typeof Report>

export const WatchRequest = v.variant('type', [
  message('report', { boards: perMessage(Report) }),
  message('forget', { tags: perMessage(tag) }),
  message('pong', {}),
])
export type WatchRequest = v.InferOutput<typeof WatchRequest>

const Call = v.object({
  tag,
  /** The mark of whoever was last in the room. Null if nobody has been since the server started. */
  latest: v.nullable(mark),
  /** The other watchers whose marks differ from the receiver's. */
  others: v.array(v.object({ mark, place })),
  /** Someone has the board open, whatever their mark. */
  isInUse: v.optional(v.literal(true)),
})
export type Call = v.InferOutput<typeof Call>

export const WatchReply = v.variant('type', [
  // `pause` is the milliseconds to leave between visits, so that the watchers at one address keep within its limits.
  message('hello', { version: count, process: v.optional(name), hasRelay: v.boolean(), pause: count }),
  message('ping', { pause: count }),
  message('calls', { calls: v.array(Call) }),
])
export type WatchReply = v.InferOutput<typeof WatchReply>
