import { atom } from 'nanostores'
import type { Attachment } from 'svelte/attachments'

export interface Tip {
  readonly anchor: HTMLElement
  readonly label: string
  readonly shortcut: string | undefined
}

const DELAY_MILLISECONDS = 450
/** For this long after one tooltip closes, its neighbours open at once. */
const WARM_MILLISECONDS = 300

export const shownTip = atom<Tip | null>(null)
let closedAt = -Infinity

/** Names a control on hover and on keyboard focus: `{@attach tooltip(label)}`. It needs its own `aria-label`. */
export function tooltip(label: string, shortcut?: string): Attachment<HTMLElement> {
  return (anchor) => {
    let timer: number | undefined

    function show(): void {
      clearTimeout(timer)
      const delay = performance.now() - closedAt < WARM_MILLISECONDS ? 0 : DELAY_MILLISECONDS
      timer = window.setTimeout(() => {
        if (anchor.ariaExpanded !== 'true') shownTip.set({ anchor, label, shortcut })
      }, delay)
    }

    function hide(): void {
      clearTimeout(timer)
      if (shownTip.get()?.anchor !== anchor) return
      shownTip.set(null)
      closedAt = performance.now()
    }

    const listening = new AbortController()
    const options = { signal: listening.signal }
    anchor.addEventListener('pointerenter', (event) => event.pointerType !== 'touch' && show(), options)
    anchor.addEventListener('focusin', () => anchor.matches(':focus-visible') && show(), options)
    for (const type of ['pointerleave', 'pointerdown', 'focusout', 'keydown'])
      anchor.addEventListener(type, hide, options)
    return () => {
      hide()
      listening.abort()
    }
  }
}
