import { computed, map } from 'nanostores'
import { mount } from 'svelte'
import { browserJoinCodePorts } from '../browser/network/join-code-ports'
import { installForOfflineStart } from '../browser/offline/install'
import { servedVersion } from '../browser/offline/upgrade'
import { screenStore } from '../browser/storage/screen-store'
import { caughtUp } from '../core/teams/waiting'
import type { ScreenControl } from '../core/screens/control'
import type { Instructions } from '../core/screens/orders'
import { Screen } from '../core/screens/screen'
import { keepScreenAwake } from '../ui/kiosk/wake-lock'
import ScreenPage from '../ui/screens/ScreenPage.svelte'
import { teamOptions } from '../ui/teams/options'
import type { Address } from './address'

const ASK_EVERY_MILLISECONDS = 5000

/** A new name needs no reload, and so does not cut a visit short. */
const pageFor = (instructions: Instructions | null): string => JSON.stringify({ ...instructions, name: '' })

/** With the server gone, a reload would leave an error page that nobody is there to clear. */
async function reloadOnceServed(): Promise<void> {
  while ((await servedVersion()) === 'none')
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MILLISECONDS))
  location.reload()
}

/** Runs `/screen`. Gives the address of the board that it is to show, and never resolves while there is none. */
export async function startScreen(): Promise<Address> {
  const profile = map({ name: '', color: 'blue' })
  const screen = new Screen({ ...teamOptions, store: screenStore, profile, onError: console.warn })
  await screen.forgetOtherBoards().catch(console.warn)
  if (screen.instructions.get()?.isRemoved) await screen.leaveTeam()
  const running = screen.instructions.get()
  let lacksBoard = false
  let leaveBoard = async (): Promise<void> => {}
  let isLeaving = false

  function obey(): void {
    if (isLeaving) return
    if (pageFor(screen.instructions.get()) === pageFor(running)) return screen.confirm(lacksBoard)
    isLeaving = true
    void leaveBoard().finally(() => void reloadOnceServed())
  }

  const { links = [], query = '' } = running ?? {}
  const turn = Number(history.state?.turn) % links.length || 0
  const fragment = links[turn]
  screen.instructions.subscribe((now) => {
    profile.setKey('name', now?.name ?? '')
    obey()
  })
  void screen.connect().catch(console.warn)
  if (!fragment) {
    keepScreenAwake()
    void installForOfflineStart()
    const codeHost = running ? undefined : screen.offer(browserJoinCodePorts)
    mount(ScreenPage, { target: document.body, props: { screen, codeHost, reload: reloadOnceServed } })
    return new Promise(() => {})
  }

  const control: ScreenControl = {
    async nextBoard(stay) {
      if (links.length < 2 || (await servedVersion()) === 'none') return stay()
      history.replaceState({ turn: turn + 1 }, '')
      location.reload()
    },
    attach({ sharing, stored }, endVisit) {
      leaveBoard = async () => {
        await endVisit()
        // What was drawn here goes with this copy, so the others get it first.
        if (sharing.access.get().editor) await caughtUp({ sharing, stored }, browserJoinCodePorts.clock)
      }
      const isLacking = computed([sharing.status, sharing.isOut], ({ hasBoard }, isOut) => isOut || !hasBoard)
      isLacking.subscribe((lacks) => ((lacksBoard = lacks), obey()))
    },
  }
  return {
    fragment,
    kiosk: { settings: new URLSearchParams(query), screen: control },
    opensWith: { store: screenStore, profile },
    keep() {},
  }
}
