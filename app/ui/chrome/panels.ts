import { atom } from 'nanostores'

/** The parts of the interface that commands open. */
export const panels = {
  minimap: atom(false),
  search: atom(false),
}

/** A kiosk keeps only the drawing tools. A presentation and a wall display keep nothing. */
export const chromeMode = atom<'full' | 'slides' | 'kiosk' | 'wall'>('full')

export const FIELD_IDS = { title: 'board-title', search: 'board-search' } as const
