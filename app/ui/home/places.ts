import { atom } from 'nanostores'
import type { Component } from 'svelte'
import type { BoardRecord } from '../../core/storage/library/library'
import type { Icon } from '../kit/icon'
import type { MenuGroups } from '../kit/menu'
import { homeAddress } from '../saving/navigation'

/** A row of Home's sidebar, and what the page shows for it. */
export interface Place {
  readonly id: string
  readonly label: string
  readonly icon: Icon
  readonly count?: number
  /** What it counts calls for attention. */
  readonly isUnread?: boolean
  /** It is drawn as part of the place above it. */
  readonly isNested?: boolean
  /** What is said when it holds no board. */
  readonly emptyText?: string
  /** Shown under the heading, above any boards. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Each component has props of its own.
  readonly view?: { readonly component: Component<any>; readonly props: object }
  /** Which stored boards it lists. Only the bin is asked about those in the bin. */
  holds?(record: BoardRecord): boolean
  /** Takes a board whose card was dragged onto it. */
  take?(record: BoardRecord): unknown
  menu?(): MenuGroups
  /** Makes a board that belongs here, and goes to it. */
  newBoard?(): unknown
}

export interface Section {
  readonly id: string
  readonly label: string
  readonly places: readonly Place[]
  readonly add?: { readonly label: string; run(): void }
}

/** Where Home is. It is kept in the history entry, since the server must see no folder's name and no search. */
interface Position {
  readonly place: string
  readonly query: string
}

export const RECENT = 'recent'
export const BIN = 'bin'

/** The groups in the sidebar that other features add. */
export const sections = atom<readonly Section[]>([])
export const position = atom<Position>({ place: RECENT, query: '' })
/** The board whose card is being dragged. */
export const dragged = atom<BoardRecord | null>(null)

/** Adds a group to the sidebar, or replaces the one with the same id. */
export function setSection(section: Section): void {
  const all = sections.get()
  const index = all.findIndex(({ id }) => id === section.id)
  sections.set(index < 0 ? [...all, section] : all.with(index, section))
}

/** Goes to a place as a step that Back undoes, or else in place of the present one. */
export function goTo(place: string, how: 'push' | 'replace' = 'push'): void {
  const isNewStep = how === 'push' && place !== position.get().place
  position.set({ place, query: '' })
  history[isNewStep ? 'pushState' : 'replaceState'](position.get(), '', homeAddress())
}

export const searchFor = (query: string): void => position.set({ ...position.get(), query })

/** Has Back return to this search. Safari limits how often history may be written, so typing does not call it. */
export const keepPosition = (): void => history.replaceState(position.get(), '', homeAddress())

/** Starts where the history entry or the address says, and follows Back and Forward. */
export function followHistory(): void {
  function read(): void {
    const asked = new URLSearchParams(location.search).get('boards')
    position.set({ place: history.state?.place ?? (asked || RECENT), query: history.state?.query ?? '' })
  }
  read()
  keepPosition()
  addEventListener('popstate', read)
}
