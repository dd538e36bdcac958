import * as v from 'valibot'
import { name } from '../../../signaling/protocol/wire'

export const MAX_BOARDS = 20
export const LOOP_SECONDS = { min: 3, max: 24 * 3600 } as const
export const MAX_RESET_MINUTES = 7 * 24 * 60

/** What a screen is set to show. */
export const Show = v.object({
  kind: v.picklist(['wall', 'walk-up']),
  /** Ids in the team's list. A wall takes them in turn, and a walk-up board has one. */
  boards: v.pipe(v.array(name), v.maxLength(MAX_BOARDS)),
  /** The whole of each board, one frame, or each frame in turn. */
  view: v.picklist(['whole', 'frame', 'frames']),
  frame: v.pipe(v.string(), v.maxLength(256)),
  seconds: v.pipe(v.number(), v.minValue(LOOP_SECONDS.min), v.maxValue(LOOP_SECONDS.max)),
  hasCode: v.boolean(),
  resetMinutes: v.pipe(v.number(), v.gtValue(0), v.maxValue(MAX_RESET_MINUTES)),
})
export type Show = v.InferOutput<typeof Show>

export const wallOf = (boards: string[]): Show => ({
  kind: 'wall',
  boards,
  view: 'whole',
  frame: '',
  seconds: 20,
  hasCode: false,
  resetMinutes: 5,
})

export const isLoop = ({ kind, view, boards }: Show): boolean =>
  kind === 'wall' && (view === 'frames' || boards.length > 1)

/** The query of the kiosk address that shows it. */
export function queryOf(show: Show): string {
  if (show.kind === 'walk-up') return `kiosk&reset=${show.resetMinutes}`
  const parts = [
    'kiosk',
    show.hasCode && 'qr',
    show.view === 'frame' && `frame=${encodeURIComponent(show.frame)}`,
    isLoop(show) && `loop=${show.seconds}`,
    isLoop(show) && show.view !== 'frames' && 'whole',
  ]
  return parts.filter(Boolean).join('&')
}
