import MessageCircle from '@lucide/svelte/icons/message-circle'
import MessagesSquare from '@lucide/svelte/icons/messages-square'
import { atom } from 'nanostores'
import { around } from '../../core/board/geometry/bounds'
import { shapeAt } from '../../core/board/hit-test'
import { kindOf } from '../../core/board/kinds'
import { t } from '../../core/language/translate'
import type { Sharing } from '../../core/sharing/sharing'
import { commentedOn } from '../../workshop/comments/commented-on'
import { openPanel } from '../chrome/side-panel'
import { show } from '../chrome/slots'
import { addIcons } from '../commands/icons'
import { isCompact } from '../kit/media'
import CommentPins from './CommentPins.svelte'
import CommentsPanel from './CommentsPanel.svelte'
import type { Discussion, Topic } from './discussion'
import MentionNotice from './MentionNotice.svelte'

const REACH_PIXELS = 6
/** A pin stands above and beside its point. */
const PIN_PIXELS = 40

export function startComments(
  given: Omit<Discussion, 'topic' | 'open' | 'names'>,
  { companions }: Pick<Sharing, 'companions'>,
): Discussion {
  const { editor, unseen } = given
  const { board, view, tool, selection, editable } = editor
  const topic = atom<Topic | null>(null)

  function reveal(shown: Topic): void {
    const shape = shown.is === 'thread' ? board.get(shown.shape) : undefined
    const point = shown.is === 'point' ? shown.point : shape && { x: shape.maxX, y: shape.minY }
    const pin = point && around(point, PIN_PIXELS / view.zoom)
    const { width, height } = view.size.get()
    const isSmall = shape && Math.max(shape.width, shape.height) * view.zoom < Math.min(width, height) / 2
    if (pin) view.reveal(isSmall && !kindOf(shape).isPin ? shape : pin)
  }

  function open(next: Topic): void {
    const isOpen = topic.get() !== null
    topic.set(next)
    editor.text.finish()
    // The panel is at hand, so that what is typed straight after the key goes into it.
    if (!isOpen) void openPanel(async () => ({ default: CommentsPanel }), { discussion })
    // Once the panel has taken its room.
    requestAnimationFrame(() => requestAnimationFrame(() => topic.get() === next && reveal(next)))
  }

  function names(): string[] {
    const people = unseen.people.get()
    const all = new Set([...companions.get().map(({ name }) => name), ...people.others()])
    return [...all].filter((name) => name && name !== editor.author())
  }

  const discussion: Discussion = { ...given, topic, open, names }
  const hasOneSelected = (): boolean => selection.unitsOf(selection.now.shapes).length === 1
  const commentOnSelection = (): void => open({ is: 'thread', shape: commentedOn(editor).id })

  editor.events.on('comment', (point) => {
    const shape = shapeAt(board, point, REACH_PIXELS / view.zoom)
    if (!shape?.comments.length && !editable.get()) return open({ is: 'list' })
    if (!editor.preferences.get().keepTool) tool.set('select')
    open(shape ? { is: 'thread', shape: shape.id } : { is: 'point', point })
  })
  tool.subscribe((id) => {
    // On a phone, the list would cover half of what there is to point at.
    if (id === 'comment' && !topic.get() && (!isCompact.get() || board.readOnly)) open({ is: 'list' })
  })
  addIcons({ 'work.comments': MessagesSquare, 'selection.comment': MessageCircle })
  editor.commands.add([
    {
      id: 'work.comments',
      section: 'workshop',
      label: () => t('All comments'),
      forViewers: true,
      run: () => open({ is: 'list' }),
    },
    {
      id: 'selection.comment',
      section: 'workshop',
      label: () => t('Comment on this'),
      keys: ['C'],
      enabled: hasOneSelected,
      run: commentOnSelection,
    },
  ])
  show('canvas', CommentPins, { discussion })
  show('notices', MentionNotice, { discussion })
  return discussion
}
