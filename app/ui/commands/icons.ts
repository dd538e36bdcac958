import ArchiveRestoreIcon from '@lucide/svelte/icons/archive-restore'
import AlignCenterHorizontalIcon from '@lucide/svelte/icons/align-center-horizontal'
import AlignCenterVerticalIcon from '@lucide/svelte/icons/align-center-vertical'
import AlignEndHorizontalIcon from '@lucide/svelte/icons/align-end-horizontal'
import AlignEndVerticalIcon from '@lucide/svelte/icons/align-end-vertical'
import AlignHorizontalDistributeCenterIcon from '@lucide/svelte/icons/align-horizontal-distribute-center'
import AlignStartHorizontalIcon from '@lucide/svelte/icons/align-start-horizontal'
import AlignStartVerticalIcon from '@lucide/svelte/icons/align-start-vertical'
import AlignVerticalDistributeCenterIcon from '@lucide/svelte/icons/align-vertical-distribute-center'
import ArrowDownIcon from '@lucide/svelte/icons/arrow-down'
import ArrowUpIcon from '@lucide/svelte/icons/arrow-up'
import BringToFrontIcon from '@lucide/svelte/icons/bring-to-front'
import ClipboardCopyIcon from '@lucide/svelte/icons/clipboard-copy'
import ClipboardPasteIcon from '@lucide/svelte/icons/clipboard-paste'
import CommandIcon from '@lucide/svelte/icons/command'
import CopyIcon from '@lucide/svelte/icons/copy'
import CopyPlusIcon from '@lucide/svelte/icons/copy-plus'
import CropIcon from '@lucide/svelte/icons/crop'
import DownloadIcon from '@lucide/svelte/icons/download'
import EraserIcon from '@lucide/svelte/icons/eraser'
import ExternalLinkIcon from '@lucide/svelte/icons/external-link'
import FileInputIcon from '@lucide/svelte/icons/file-input'
import FilePlusIcon from '@lucide/svelte/icons/file-plus'
import FlipHorizontal2Icon from '@lucide/svelte/icons/flip-horizontal-2'
import FlipVertical2Icon from '@lucide/svelte/icons/flip-vertical-2'
import FocusIcon from '@lucide/svelte/icons/focus'
import FolderOpenIcon from '@lucide/svelte/icons/folder-open'
import FrameIcon from '@lucide/svelte/icons/frame'
import Grid3x3Icon from '@lucide/svelte/icons/grid-3x3'
import GroupIcon from '@lucide/svelte/icons/group'
import HistoryIcon from '@lucide/svelte/icons/history'
import ImageDownIcon from '@lucide/svelte/icons/image-down'
import KeyRoundIcon from '@lucide/svelte/icons/key-round'
import HouseIcon from '@lucide/svelte/icons/house'
import LayoutGridIcon from '@lucide/svelte/icons/layout-grid'
import LinkIcon from '@lucide/svelte/icons/link'
import LockIcon from '@lucide/svelte/icons/lock'
import LockOpenIcon from '@lucide/svelte/icons/lock-open'
import MagnetIcon from '@lucide/svelte/icons/magnet'
import MaximizeIcon from '@lucide/svelte/icons/maximize'
import MoonIcon from '@lucide/svelte/icons/moon'
import PaintbrushIcon from '@lucide/svelte/icons/paintbrush'
import PenToolIcon from '@lucide/svelte/icons/pen-tool'
import PencilLineIcon from '@lucide/svelte/icons/pencil-line'
import PinIcon from '@lucide/svelte/icons/pin'
import PipetteIcon from '@lucide/svelte/icons/pipette'
import RotateCcwIcon from '@lucide/svelte/icons/rotate-ccw'
import RotateCwIcon from '@lucide/svelte/icons/rotate-cw'
import ScanSearchIcon from '@lucide/svelte/icons/scan-search'
import ScissorsIcon from '@lucide/svelte/icons/scissors'
import SendToBackIcon from '@lucide/svelte/icons/send-to-back'
import SquareDashedIcon from '@lucide/svelte/icons/square-dashed'
import StickyNoteIcon from '@lucide/svelte/icons/sticky-note'
import SunIcon from '@lucide/svelte/icons/sun'
import SunMoonIcon from '@lucide/svelte/icons/sun-moon'
import TextCursorIcon from '@lucide/svelte/icons/text-cursor'
import Trash2Icon from '@lucide/svelte/icons/trash-2'
import UngroupIcon from '@lucide/svelte/icons/ungroup'
import UserPlusIcon from '@lucide/svelte/icons/user-plus'
import UsersIcon from '@lucide/svelte/icons/users'
import WifiIcon from '@lucide/svelte/icons/wifi'
import type { Icon } from '../kit/icon'
import { BUTTON_ICONS } from './button-icons'

/** The icon of each command that has one. */
export const ICONS: Record<string, Icon> = {
  ...BUTTON_ICONS,
  'edit.cut': ScissorsIcon,
  'edit.copy': CopyIcon,
  'edit.paste': ClipboardPasteIcon,
  'edit.duplicate': CopyPlusIcon,
  'edit.delete': Trash2Icon,
  'edit.selectAll': SquareDashedIcon,
  'edit.text': TextCursorIcon,
  'edit.crop': CropIcon,
  'edit.copyStyle': PipetteIcon,
  'edit.pasteStyle': PaintbrushIcon,
  'edit.link': LinkIcon,
  'edit.openLink': ExternalLinkIcon,
  'arrange.front': BringToFrontIcon,
  'arrange.forward': ArrowUpIcon,
  'arrange.backward': ArrowDownIcon,
  'arrange.back': SendToBackIcon,
  'arrange.alignLeft': AlignStartVerticalIcon,
  'arrange.alignCenter': AlignCenterVerticalIcon,
  'arrange.alignRight': AlignEndVerticalIcon,
  'arrange.alignTop': AlignStartHorizontalIcon,
  'arrange.alignMiddle': AlignCenterHorizontalIcon,
  'arrange.alignBottom': AlignEndHorizontalIcon,
  'arrange.distributeAcross': AlignHorizontalDistributeCenterIcon,
  'arrange.distributeDown': AlignVerticalDistributeCenterIcon,
  'arrange.tidy': LayoutGridIcon,
  'arrange.flipAcross': FlipHorizontal2Icon,
  'arrange.flipDown': FlipVertical2Icon,
  'arrange.turnRight': RotateCwIcon,
  'arrange.turnLeft': RotateCcwIcon,
  'arrange.group': GroupIcon,
  'arrange.ungroup': UngroupIcon,
  'arrange.frame': FrameIcon,
  'arrange.clip': CropIcon,
  'arrange.removeFrame': SquareDashedIcon,
  'arrange.lock': LockIcon,
  'arrange.unlock': LockOpenIcon,
  'arrange.unlockAll': LockOpenIcon,
  'view.fit': MaximizeIcon,
  'view.selection': FocusIcon,
  'view.actualSize': ScanSearchIcon,
  'preference.grid': Grid3x3Icon,
  'preference.snapToShapes': MagnetIcon,
  'preference.keepTool': PinIcon,
  'preference.eraserCuts': EraserIcon,
  'preference.penOnly': PenToolIcon,
  'theme.system': SunMoonIcon,
  'theme.light': SunIcon,
  'theme.dark': MoonIcon,
  'board.rename': PencilLineIcon,
  'help.palette': CommandIcon,
  'files.open': FolderOpenIcon,
  'files.import': FileInputIcon,
  'files.export': ImageDownIcon,
  'files.save': DownloadIcon,
  'files.copyPng': ClipboardCopyIcon,
  'files.splitIntoNotes': StickyNoteIcon,
  'sharing.share': UserPlusIcon,
  'sharing.people': UsersIcon,
  'sharing.connection': WifiIcon,
  'sharing.reset': KeyRoundIcon,
  'sharing.copy': CopyIcon,
  home: HouseIcon,
  'new-board': FilePlusIcon,
  'copy-board': CopyIcon,
  history: HistoryIcon,
  'recently-deleted': ArchiveRestoreIcon,
}

/** For commands that are added late. */
export function addIcons(icons: Readonly<Record<string, Icon>>): void {
  Object.assign(ICONS, icons)
}
