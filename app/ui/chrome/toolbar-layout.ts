/** The toolbar's commands in their order, each with its rank: the lowest ranks stay when room is short. */
const RANKS: Readonly<Record<string, number>> = {
  'tool.select': 0,
  'tool.hand': 7,
  'tool.lasso': 15,
  'tool.pen': 1,
  'tool.highlighter': 9,
  'tool.eraser': 2,
  'tool.note': 3,
  'tool.text': 4,
  'tool.rectangle': 5,
  'tool.ellipse': 8,
  'tool.diamond': 12,
  'tool.triangle': 14,
  shapes: 7.5,
  'tool.arrow': 6,
  'tool.line': 10,
  'tool.frame': 13,
  insert: 8.5,
  'files.image': 11,
  'tool.comment': 8.5,
  'tool.laser': 16,
}

/** More buttons than this look like clutter, however wide the screen. */
const MOST_BUTTONS = 15

export interface ToolbarLayout {
  readonly shown: readonly string[]
  readonly overflow: readonly string[]
}

/** Shares tools out between so many buttons and a menu. The one last taken from the menu keeps a button. */
export function layOutToolbar(
  ids: readonly string[],
  room: number,
  recent: string | undefined,
): ToolbarLayout {
  const order = Object.keys(RANKS)
  const placeOf = (id: string): number => (id in RANKS ? order.indexOf(id) : order.length)
  const ordered = ids.toSorted((a, b) => placeOf(a) - placeOf(b))
  const buttons = Math.min(room, MOST_BUTTONS)
  if (ids.length <= buttons) return { shown: ordered, overflow: [] }

  const ranked = ids.toSorted((a, b) => (RANKS[a] ?? order.length) - (RANKS[b] ?? order.length))
  // One button opens the menu, and one changes with what is chosen there.
  const fixed = ranked.slice(0, Math.max(buttons - 2, 0))
  const rest = ranked.slice(fixed.length)
  const changing = recent && rest.includes(recent) ? [recent] : rest.slice(0, 1)
  const shown = [...ordered.filter((id) => fixed.includes(id)), ...changing]
  return { shown, overflow: ordered.filter((id) => !shown.includes(id)) }
}
