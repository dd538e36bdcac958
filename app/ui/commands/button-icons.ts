import CircleIcon from '@lucide/svelte/icons/circle'
import CircleQuestionMarkIcon from '@lucide/svelte/icons/circle-question-mark'
import DiamondIcon from '@lucide/svelte/icons/diamond'
import EraserIcon from '@lucide/svelte/icons/eraser'
import FrameIcon from '@lucide/svelte/icons/frame'
import HandIcon from '@lucide/svelte/icons/hand'
import HighlighterIcon from '@lucide/svelte/icons/highlighter'
import ImageIcon from '@lucide/svelte/icons/image'
import LassoIcon from '@lucide/svelte/icons/lasso'
import LayoutListIcon from '@lucide/svelte/icons/layout-list'
import MapIcon from '@lucide/svelte/icons/map'
import MessageCircleIcon from '@lucide/svelte/icons/message-circle'
import MinusIcon from '@lucide/svelte/icons/minus'
import MousePointer2Icon from '@lucide/svelte/icons/mouse-pointer-2'
import MoveUpRightIcon from '@lucide/svelte/icons/move-up-right'
import PencilIcon from '@lucide/svelte/icons/pencil'
import PlusIcon from '@lucide/svelte/icons/plus'
import Redo2Icon from '@lucide/svelte/icons/redo-2'
import SearchIcon from '@lucide/svelte/icons/search'
import ShapesIcon from '@lucide/svelte/icons/shapes'
import SlashIcon from '@lucide/svelte/icons/slash'
import SquareIcon from '@lucide/svelte/icons/square'
import StickyNoteIcon from '@lucide/svelte/icons/sticky-note'
import TriangleIcon from '@lucide/svelte/icons/triangle'
import TypeIcon from '@lucide/svelte/icons/type'
import Undo2Icon from '@lucide/svelte/icons/undo-2'
import WandIcon from '@lucide/svelte/icons/wand'
import type { Icon } from '../kit/icon'

/** The icons of the commands that have a button on the first screen. */
export const BUTTON_ICONS: Readonly<Record<string, Icon>> = {
  'tool.select': MousePointer2Icon,
  'tool.lasso': LassoIcon,
  'tool.hand': HandIcon,
  'tool.pen': PencilIcon,
  'tool.highlighter': HighlighterIcon,
  'tool.eraser': EraserIcon,
  'tool.rectangle': SquareIcon,
  'tool.ellipse': CircleIcon,
  'tool.diamond': DiamondIcon,
  'tool.triangle': TriangleIcon,
  'tool.line': SlashIcon,
  'tool.arrow': MoveUpRightIcon,
  'tool.text': TypeIcon,
  'tool.note': StickyNoteIcon,
  'tool.frame': FrameIcon,
  'tool.comment': MessageCircleIcon,
  'tool.laser': WandIcon,
  shapes: ShapesIcon,
  'files.image': ImageIcon,
  'edit.undo': Undo2Icon,
  'edit.redo': Redo2Icon,
  'view.zoomIn': PlusIcon,
  'view.zoomOut': MinusIcon,
  'view.minimap': MapIcon,
  frames: LayoutListIcon,
  'view.search': SearchIcon,
  'help.shortcuts': CircleQuestionMarkIcon,
}
