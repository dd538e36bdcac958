import { createNanoEvents } from 'nanoevents'
import { atom, computed, map, type ReadableAtom, type WritableAtom } from 'nanostores'
import { MAX_ACTIVITY_IDS, type Activity } from '../core/board/activity'
import type { Board } from '../core/board/board'
import type { Bounds } from '../core/board/geometry/bounds'
import type { Overlay } from '../render/overlay'
import type { FrameClock } from './frame-clock'
import { basicCommands } from './commands/basic'
import { CommandTable } from './commands/table'
import { preferenceCommands, toolCommands } from './commands/tools'
import { viewCommands } from './commands/view'
import { Pointers } from './input/pointers'
import { overlayOf } from './overlay'
import { DEFAULT_PREFERENCES, NO_TOOL_OVERLAY, type EditorEvents, type Parts } from './parts'
import { Selection } from './selection'
import { Styles } from './styles'
import { TextEditing } from './text-editing'
import { createTools, TOOLS, type Tools } from './tools'
import { type ToolId } from './tool-ids'
import { View } from './view'

export interface EditorOptions {
  readonly clock: FrameClock
  readonly author: () => string
  readonly reducedMotion: () => boolean
}

export interface Editor extends Parts {
  readonly tools: Tools
  readonly pointers: Pointers
  readonly commands: CommandTable
  /** Changes whenever a command may have become enabled or checked. */
  readonly revision: ReadableAtom<unknown>
  readonly overlay: ReadableAtom<Overlay>
  /** Areas to highlight, such as search matches. */
  readonly marks: WritableAtom<readonly Bounds[]>
  /** A gesture is under way or a text is open. Unlike the tool's overlay, it does not change with each move. */
  readonly isBusy: ReadableAtom<boolean>
  /** A CSS cursor. */
  readonly cursor: ReadableAtom<string>
  /** What others are shown of this person. */
  readonly activity: ReadableAtom<Activity>
}

function createParts(board: Board, { clock, author, reducedMotion }: EditorOptions): Parts {
  const tool = atom<ToolId>(board.readOnly ? 'hand' : 'select')
  const selection = new Selection(board)
  const toolType = computed(tool, (id) => (TOOLS[id].role === 'draws' ? id : undefined))
  return {
    board,
    clock,
    author,
    tool,
    selection,
    view: new View(board, clock, reducedMotion),
    styles: new Styles(board, selection, toolType),
    text: new TextEditing(board, selection, clock),
    selectionMarks: atom({}),
    toolOverlay: atom(NO_TOOL_OVERLAY),
    containers: atom(null),
    recognizer: atom(null),
    preferences: map({ ...DEFAULT_PREFERENCES }),
    editable: computed(board.restriction, (restriction) => restriction === null),
    events: createNanoEvents<EditorEvents>(),
  }
}

function activityOf(
  { view, selection, toolOverlay, text }: Parts,
  pointers: Pointers,
): ReadableAtom<Activity> {
  const ids = computed(selection.current, (selected) => selected.ids)
  const listed = computed(ids, (all) => [...all].slice(0, MAX_ACTIVITY_IDS))
  const bounds = computed([view.camera, view.size], () => view.bounds())
  const gesture = computed(toolOverlay, (shownByTool) => shownByTool.gesture ?? null)
  return computed(
    [pointers.position, bounds, listed, gesture, text.caret],
    (cursor, view, selection, gesture, caret) => ({
      caret,
      cursor,
      view,
      selection,
      gesture,
    }),
  )
}

/** Puts an editor together around a board. */
export function createEditor(board: Board, options: EditorOptions): Editor {
  const parts = createParts(board, options)
  const { tool, selection, text, toolOverlay, events, editable, preferences, styles } = parts
  const tools = createTools(parts)
  const pointers = new Pointers(parts, tools)

  const commands = new CommandTable(editable, board.isGuest, events, ({ section, id }) => {
    const changesShapes =
      section === 'edit' || section === 'arrange' || (section === 'keyboard' && pointers.isDragging)
    if (changesShapes && id !== 'keyboard.escape') pointers.interrupt()
  })
  commands.add([
    ...toolCommands(parts),
    ...basicCommands(parts, pointers),
    ...viewCommands(parts),
    ...preferenceCommands(parts),
  ])

  board.restriction.listen(() => {
    if (board.isWritable) return
    pointers.abandon()
    text.finish()
    tool.set('hand')
  })
  tool.listen((id) => {
    if (TOOLS[id].role === 'looks') return
    text.finish()
    selection.clear()
  })
  const edits = atom(0)
  board.onChange((changes, local) => {
    if (local || changes.some(({ before, after }) => !before || !after)) edits.set(edits.get() + 1)
    // What the pointer was over may have moved or gone.
    const hovered = toolOverlay.get().outlined?.[0]
    if (hovered && board.get(hovered.id) !== hovered) toolOverlay.set(NO_TOOL_OVERLAY)
  })

  const marks = atom<readonly Bounds[]>([])
  return {
    ...parts,
    tools,
    pointers,
    commands,
    marks,
    revision: computed(
      [
        edits,
        board.history.revision,
        tool,
        selection.current,
        selection.cropping,
        preferences,
        styles.copied,
        parts.containers,
        editable,
        board.isGuest,
      ],
      () => ({}),
    ),
    overlay: overlayOf(parts, marks),
    activity: activityOf(parts, pointers),
    isBusy: computed(
      [toolOverlay, text.current],
      ({ gesture, busy }, editing) => !!(gesture || busy || editing),
    ),
    cursor: computed([tool, toolOverlay, pointers.spaceHeld], (id, { cursor }, pans) =>
      pans && cursor !== 'grabbing' ? 'grab' : (cursor ?? TOOLS[id].cursor ?? 'crosshair'),
    ),
  }
}
