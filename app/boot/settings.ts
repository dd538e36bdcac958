import * as v from 'valibot'
import { DEFAULT_STYLE, pickStyle, STYLE_KEYS, type Style } from '../core/board/style'
import type { Editor } from '../editor/editor'
import { panels } from '../ui/chrome/panels'
import { remember } from '../ui/kit/remembered'

const Flags = v.record(v.string(), v.boolean())
const Styles = v.record(v.string(), v.unknown())

/** Keeps this person's preferences and styles from one visit to the next, for all their boards. */
export function rememberSettings({
  board,
  preferences,
  styles,
}: Pick<Editor, 'board' | 'preferences' | 'styles'>): void {
  /** A stored style goes through the same checks as a stored shape. */
  function checked(style: Record<string, unknown>): Partial<Style> {
    const keys = STYLE_KEYS.filter((key) => key in style)
    return pickStyle(board.preview({ type: 'rectangle', ...pickStyle(style, keys) }) ?? DEFAULT_STYLE, keys)
  }

  const CheckedStyle = v.pipe(Styles, v.transform(checked))
  const first = styles.memory.get()
  remember(
    'styles',
    styles.memory,
    v.pipe(
      v.object({ shared: CheckedStyle, own: v.record(v.string(), CheckedStyle) }),
      v.transform(({ shared, own }) => ({
        shared: { ...first.shared, ...shared },
        own: { ...first.own, ...own },
      })),
    ),
  )
  // Someone who comes back without their pen must be able to draw with a finger.
  const withoutPen = v.transform((flags: Record<string, boolean>) => ({
    ...preferences.get(),
    ...flags,
    penOnly: false,
  }))
  remember('preferences', preferences, v.pipe(Flags, withoutPen))
  remember('minimap', panels.minimap, v.boolean())
}
