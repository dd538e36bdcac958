import type { Trouble } from '../core/sync/server/connection'

const MESSAGES = {
  'bad-link': 'That is not a board’s link. Copy the whole link from the Share dialog, and put it in quotes.',
  unreachable: 'The server could not be reached. Check its address, and that it is running.',
  version: 'The server, or someone on the board, runs another version of Meshboard. Use the same one here.',
  'access-code': 'This server needs its access code.',
  reset: 'This link has been reset, so it no longer opens anything. Ask its owner for a new one.',
  'view-only': 'This is a view link, which cannot change the board. Use an edit link.',
  nobody:
    'Nobody has this board: the server does not hold it, and no member who has it is online. Ask one of them to open it.',
  incomplete: 'Only a part of this board has arrived. Ask a member who has all of it to open it.',
  'not-stored': 'Neither the server nor another member has confirmed the changes, so they may be lost.',
} as const

export type BoardErrorCode = keyof typeof MESSAGES

/** Why a board could not be opened or changed. It never holds a link or a key, so it is safe to log. */
export class BoardError extends Error {
  override readonly name = 'BoardError'

  constructor(
    readonly code: BoardErrorCode,
    message: string = MESSAGES[code],
  ) {
    super(message)
  }
}

/** For a server that has turned this device away. */
export function lockedOutError(trouble: Trouble, hasCode: boolean): BoardError {
  if (trouble === 'guessing')
    return new BoardError(
      'access-code',
      'The server has had too many wrong access codes from this address. Try again in a few minutes.',
    )
  return hasCode
    ? new BoardError('access-code', 'The access code is wrong. Ask whoever runs the server for it.')
    : new BoardError('access-code')
}
