import { t } from '../../core/language/translate'

export const SECTIONS = {
  board: () => t('Board'),
  tools: () => t('Tools'),
  edit: () => t('Edit'),
  arrange: () => t('Arrange'),
  view: () => t('View'),
  keyboard: () => t('Without a pointer'),
  people: () => t('People'),
  workshop: () => t('Workshop'),
  preferences: () => t('Preferences'),
  help: () => t('Help'),
}

export type Section = keyof typeof SECTIONS

/** Something that a person can do. Keys, menus, the palette and the shortcut sheet all come from these. */
export interface Command {
  readonly id: string
  readonly section: Section
  label(): string
  /** Other words that find it in the list of commands. */
  keywords?(): string[]
  /** Each is written as `Mod+Alt+Shift+Key`, in that order. The first is the one that menus show. */
  readonly keys?: readonly string[]
  /**
   * `canvas` keys, such as Tab and the arrows, mean something else on other controls. `browser` keys are
   * left to the browser, which answers with a clipboard event.
   */
  readonly keyScope?: 'canvas' | 'browser'
  /** A command has to opt in to run for a viewer. */
  readonly forViewers?: boolean
  /** A workshop's guests do not have it. */
  readonly leads?: boolean
  enabled?(): boolean
  /** Present on a toggle or a choice. */
  checked?(): boolean
  run(): void
}
