import type { ReadableAtom } from 'nanostores'
import type { KeyInput } from '../input/events'
import { shortcutsFor } from '../input/shortcuts'
import type { Parts } from '../parts'
import { reportingRefusal } from '../refusals'
import type { Command } from './command'

/** The keys that late commands may have, beside those of the canvas. Any other is the browser's, and is never held back. */
const LATE_KEYS = /^(Alt\+)?(Shift\+)?[A-Z]$|[[\]]$|^Mod\+.*G$|^Mod\+(Shift\+L|A|D)$/

/** The one table of commands. */
export class CommandTable {
  /** Is offered each key on the canvas first, for what it means in a table, a column or a mind map. */
  takeKey?: (key: KeyInput) => boolean
  private readonly commands = new Map<string, Command>()
  private readonly later: (() => Promise<void>)[] = []
  private readonly adding: Promise<void>[] = []
  private unfinished = 0
  private isOffered: (command: Command) => boolean = () => true

  constructor(
    private readonly editable: ReadableAtom<boolean>,
    private readonly isGuest: ReadableAtom<boolean>,
    private readonly events: Parts['events'],
    /** Called before a command runs, to settle whatever is under way. */
    private readonly prepare: (command: Command) => void,
  ) {}

  add(commands: readonly Command[]): void {
    for (const command of commands) this.commands.set(command.id, command)
  }

  /** Takes every other command out of menus and off its keys, as on a kiosk. */
  keepOnly(isOffered: (command: Command) => boolean): void {
    this.isOffered = isOffered
  }

  /** For commands whose code is fetched only when it is needed. `fetchAndAdd` calls `add`. */
  addLater(fetchAndAdd: () => Promise<void>): void {
    this.unfinished++
    this.later.push(() => fetchAndAdd().finally(() => this.unfinished--))
  }

  /** Resolves when the late commands are in the table too. Whatever lists commands waits for it. */
  async complete(): Promise<void> {
    this.adding.push(...this.later.splice(0).map((fetchAndAdd) => fetchAndAdd()))
    await Promise.all(this.adding)
  }

  /** Whether a key press means nothing yet, and could be that of a late command. */
  mayComeLater(key: KeyInput, isOnCanvas: boolean): boolean {
    const isLate = shortcutsFor(key).some(
      (one) => LATE_KEYS.test(one) || (isOnCanvas && /Arrow|^Enter$/.test(one)),
    )
    return this.unfinished > 0 && isLate && this.boundTo(key, true).length === 0
  }

  /** Those that this person's role allows, whether or not they can run just now. */
  all(): Command[] {
    return [...this.commands.values()].filter((command) => this.isAllowed(command))
  }

  get(id: string): Command | undefined {
    const command = this.commands.get(id)
    return command && this.isAllowed(command) ? command : undefined
  }

  canRun(id: string): boolean {
    const command = this.get(id)
    return !!command && (command.enabled?.() ?? true)
  }

  /** False if the command cannot run just now. */
  run(id: string): boolean {
    const command = this.get(id)
    if (!command || !this.canRun(id)) return false
    this.prepare(command)
    // Settling may have changed what is selected.
    if (!this.canRun(id)) return false
    reportingRefusal(this.events, () => command.run())
    return true
  }

  /** As `run`, for a command that may be a late one. */
  runWhenAdded(id: string): Promise<boolean> {
    return this.complete().then(() => this.run(id))
  }

  /** The commands of the best meaning that a key press has. */
  boundTo(key: KeyInput, isOnCanvas: boolean): Command[] {
    const inScope = this.all().filter(
      ({ keyScope }) => keyScope !== 'browser' && (isOnCanvas || keyScope !== 'canvas'),
    )
    const meanings = shortcutsFor(key).map((shortcut) =>
      inScope.filter(({ keys }) => keys?.includes(shortcut)),
    )
    return meanings.find((bound) => bound.length > 0) ?? []
  }

  /** Runs what a key press means. False if it means nothing here, and is the browser's to handle. */
  press(key: KeyInput, isOnCanvas: boolean): boolean {
    if (isOnCanvas && this.takeKey?.(key)) return true
    // One that can run only at times goes before one that always can: C comments on a selection, or takes the tool.
    const bound = this.boundTo(key, isOnCanvas).sort((a, b) => Number(!a.enabled) - Number(!b.enabled))
    // A shortcut of ours that cannot run must not fall through to, say, the browser's bookmarks.
    return bound.some(({ id }) => this.run(id)) || (bound.length > 0 && key.mod)
  }

  private isAllowed(command: Command): boolean {
    if (command.leads && this.isGuest.get()) return false
    return (!!command.forViewers || this.editable.get()) && this.isOffered(command)
  }
}
