import type { Board } from '../core/board/board'
import { isCompact } from '../ui/kit/media'

/** A phone that came by a link is a guest's as a rule. It shares the room's Wi-Fi, so it fetches little ahead. */
export const isGuestsPhone = ({ isOwner }: Pick<Board, 'isOwner'>): boolean => !isOwner && isCompact.get()
