import { nextTask } from '../../core/board/next-task'
import { shortcutsFor } from '../../editor/input/shortcuts'
import { keyInputOf } from '../canvas/modifiers'

/** A key press, or pasted text. */
export type Held = KeyboardEvent | string

interface Hold {
  /** Stops waiting for the part. */
  giveUp(): void
}

/** Lone modifiers, and the browser's own keys, such as reload. */
const NEVER_HELD = /(^|\+)(Shift|Alt|AltGraph|Control|Meta|F\d+)$|^Mod\+(Shift\+)?[CIJLRV]$/

const holds = new Set<Hold>()
const held: Held[] = []
let isReplaying = false

const isEscape = (one: Held): boolean => typeof one !== 'string' && one.key === 'Escape'

function keep(event: Event, input: Held | undefined): void {
  if (!input || !event.isTrusted || holds.size + held.length === 0) return
  event.preventDefault()
  event.stopImmediatePropagation()
  // The way out when the server does not answer. After typing, the first Escape is still meant for the part.
  if (holds.size > 0 && isEscape(input) && (held.length === 0 || held.some(isEscape)))
    for (const hold of holds) hold.giveUp()
  else held.push(input)
}

const onKey = (event: KeyboardEvent): void =>
  keep(event, NEVER_HELD.test(shortcutsFor(keyInputOf(event))[0] ?? '') ? undefined : event)
const onPaste = (event: ClipboardEvent): void => keep(event, event.clipboardData?.getData('text/plain'))

/** Resolves when what is opening has the focus. A menu takes it a frame late. */
async function whenFocused(before: Element | null): Promise<void> {
  await nextTask()
  if (document.activeElement === before && !document.hidden) await new Promise(requestAnimationFrame)
}

/** A key may open another part, and then the rest wait for that. */
async function replayHeld(): Promise<void> {
  if (isReplaying || held.length === 0) return
  isReplaying = true
  const loaded = await import('./replay').catch(() => null)
  while (holds.size === 0 && held.length > 0) {
    for (const next of held.splice(0, 1)) loaded?.replay(next)
    await nextTask()
  }
  isReplaying = false
}

/**
 * Keeps what is typed until a part has loaded and has the focus, and then types it there. Null if the part does not
 * come, or the person moves on; what they typed for it never reaches the board. A press elsewhere dismisses a part
 * that `yields`, as it would an open menu. Any other waits for the pointer to lift.
 */
export async function holdKeysFor<Part>(
  loading: Promise<Part | null>,
  yields: boolean,
  opener?: Element,
): Promise<Part | null> {
  addEventListener('keydown', onKey, true)
  addEventListener('paste', onPaste, true)
  const hold = { giveUp: (): void => {} }
  const givenUp = new Promise<null>((resolve) => (hold.giveUp = () => resolve(null)))
  const listening = new AbortController()
  const options = { capture: true, signal: listening.signal }
  let lifted: Promise<unknown> | undefined
  function onPress({ target }: Event): void {
    // A second press on its own button is impatience, or half of a double click.
    if (opener?.contains(target as Node)) return
    if (yields) return hold.giveUp()
    if (held.length === 0) holds.delete(hold)
    lifted = new Promise((resolve) => {
      for (const type of ['pointerup', 'pointercancel']) addEventListener(type, resolve, options)
    }).then(nextTask)
  }
  addEventListener('pointerdown', onPress, options)
  holds.add(hold)

  const part = await Promise.race([loading, givenUp])
  if (part) await lifted
  listening.abort()
  if (!part) {
    held.length = 0
    holds.delete(hold)
  } else {
    void whenFocused(document.activeElement).then(() => (holds.delete(hold), replayHeld()))
  }
  return part
}
