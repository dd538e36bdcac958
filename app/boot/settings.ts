import * as v from 'valibot'
import type { Editor } from '../editor/editor'
import { storedStyles } from '../editor/stored-styles'
import { panels } from '../ui/chrome/panels'
import { remember } from '../ui/kit/remembered'

const Flags = v.record(v.string(), v.boolean())

/** Keeps this person's preferences and styles from one visit to the next, for all their boards. */
export function rememberSettings({
  board,
  preferences,
  styles,
}: Pick<Editor, 'board' | 'preferences' | 'styles'>): void {
  remember('styles', styles.memory, storedStyles(board))
  // Someone who comes back without their pen must be able to draw with a finger.
  const withoutPen = v.transform((flags: Record<string, boolean>) => ({
    ...preferences.get(),
    ...flags,
    penOnly: false,
  }))
  remember('preferences', preferences, v.pipe(Flags, withoutPen))
  remember('minimap', panels.minimap, v.boolean())
}
