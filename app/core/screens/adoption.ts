import type { Cancel } from '../../../signaling/platform/clock'
import { accessFrom, type Grant } from '../access/keys'
import { fragmentOf } from '../access/link'
import { deviceSeed } from '../storage/library/library'
import { knock } from '../sync/join-code/guest'
import type { JoinCodePorts, JoinCodeTrouble } from '../sync/join-code/line'
import { openLetterbox } from '../teams/letterbox'
import type { TeamOptions } from '../teams/team'
import { until } from '../teams/waiting'
import { DESK, ScreenBox } from './screen-box'
import type { Found } from './screen-list'

/** A screen answers by itself, so a code that nobody answers is a board's or a team's. */
const PATIENCE_MILLISECONDS = 15_000

export type Search =
  | { readonly name: 'found'; readonly screen: Found; readonly symbol: readonly string[] }
  | { readonly name: 'failed'; readonly trouble: JoinCodeTrouble }

async function screenBehind(grant: Grant, ports: JoinCodePorts, options: TeamOptions): Promise<Found | null> {
  if (grant.role !== 'editor' || grant.kind) return null
  const access = accessFrom(grant)
  const box = new ScreenBox(
    await openLetterbox(access, await deviceSeed(options.store, ports.random), options),
  )
  const { sharing } = box.opened
  try {
    sharing.start()
    await until([sharing.status, box.opened.stored.isSaved], () => !!box.report, ports.clock)
    const key = box.report?.chain.keys.at(-1)
    return key ? { id: access.room, box: fragmentOf(grant), key } : null
  } finally {
    await box.opened.close()
  }
}

/** Knocks on a screen's code, and is given its letterbox. Nothing of a team is sent, until the symbols are compared. */
export function findScreen(
  code: string,
  ports: JoinCodePorts,
  options: TeamOptions,
): { readonly result: Promise<Search>; readonly cancel: Cancel } {
  let cancel: Cancel = () => {}
  const result = new Promise<Search>((resolve, reject) => {
    const unknown = { name: 'failed', trouble: 'unknown' } as const
    let symbol: readonly string[] = []
    const stopWaiting = ports.clock.after(PATIENCE_MILLISECONDS, () => (cancel(), resolve(unknown)))
    const hangUp = knock(ports, code, DESK, (state) => {
      if (state.name === 'waiting') symbol = state.symbol
      if (state.name === 'knocking' || state.name === 'waiting') return
      stopWaiting()
      if (state.name === 'ended') return resolve({ name: 'failed', trouble: state.trouble })
      screenBehind(state.grant, ports, options).then(
        (screen) => resolve(screen ? { name: 'found', screen, symbol } : unknown),
        reject,
      )
    })
    cancel = () => (stopWaiting(), hangUp())
  })
  return { result, cancel }
}
