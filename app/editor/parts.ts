import type { Emitter } from 'nanoevents'
import type { MapStore, ReadableAtom, WritableAtom } from 'nanostores'
import type { Board } from '../core/board/board'
import type { Point } from '../core/board/geometry/point'
import type { Shape } from '../core/board/shape'
import type { Overlay } from '../render/overlay'
import type { Drag } from './drags/drag'
import type { FrameClock } from './frame-clock'
import type { Pointer } from './input/events'
import type { recognize } from './recognize'
import type { Selection } from './selection'
import type { Styles } from './styles'
import type { TextEditing } from './text-editing'
import type { ToolId } from './tool-ids'
import type { ToolOverlay } from './tool-overlay'
import type { View } from './view'

export interface Preferences {
  /** Show the grid, and snap to it. */
  readonly grid: boolean
  readonly snapToShapes: boolean
  /** The eraser cuts strokes, instead of removing whole shapes. */
  readonly eraserCuts: boolean
  /** A shape tool stays chosen after it has been used. */
  readonly keepTool: boolean
  /** Fingers only pan and zoom. It turns on when a pen is first seen. */
  readonly penOnly: boolean
}

export const DEFAULT_PREFERENCES: Preferences = {
  grid: false,
  snapToShapes: true,
  eraserCuts: false,
  keepTool: false,
  penOnly: false,
}

export interface EditorEvents {
  /** Open the context menu at a screen point. */
  menu(at: Point): void
  /** The comment tool was used at a board point. */
  comment(at: Point): void
  /** Open this address, which is a link in a text. */
  link(address: string): void
  /** Words for a screen reader. */
  announce(message: string): void
  /** The board refused an edit, for this reason. */
  refused(message: string): void
  /** A tool was used before its code had come. */
  waiting(): void
  /** That code has come. */
  equipped(): void
  /** Put this on the clipboard. `onRefused` is called at once if the clipboard does not take the text. */
  copy(text: string, onRefused?: () => void, html?: string): void
  /** A menu asks for what is on the clipboard. */
  paste(): void
}

export const NO_TOOL_OVERLAY: ToolOverlay = {}

/** The selection as other programs paste it. */
export interface Copied {
  readonly text: string
  readonly html: string
}

/** What tables, columns and mind maps add to the select tool and the clipboard. */
export interface ContainerTools {
  /** Takes a press on a knob, a border or a cell. `click` is what a click there usually does. */
  press(first: Pointer, shape: Shape | undefined, click: () => void): Drag | undefined
  cursorAt(pointer: Pointer): string | undefined
  /** The drag that moves the selection. */
  move(first: Pointer): Drag
  copied(shapes: string): Copied | undefined
}

/** The pieces of an editor. A tool or action picks the few that it uses. */
export interface Parts {
  readonly board: Board
  readonly view: View
  readonly selection: Selection
  readonly styles: Styles
  readonly text: TextEditing
  readonly tool: WritableAtom<ToolId>
  readonly toolOverlay: WritableAtom<ToolOverlay>
  /** Null until their code has been fetched. */
  readonly containers: WritableAtom<ContainerTools | null>
  /** Turns a stroke into a shape. It is fetched as the first pen goes down, long before that pen has been held still. */
  readonly recognizer: WritableAtom<typeof recognize | null>
  readonly preferences: MapStore<Preferences>
  /** False for a viewer, during a pause, and once the app is outdated. */
  readonly editable: ReadableAtom<boolean>
  readonly events: Emitter<EditorEvents>
  /** What shows the selection. */
  readonly selectionMarks: WritableAtom<Partial<Overlay>>
  readonly clock: FrameClock
  /** The name that new notes show. */
  readonly author: () => string
}

/** What an action on the selection needs. */
export type Selecting = Pick<Parts, 'board' | 'selection'>
