import { hex } from '@scure/base'
import { statement } from '../../../signaling/protocol/proof'

/** The modes of whatever holds keys. */
export const PRIVATE = { file: 0o600, folder: 0o700 } as const

/** In letters, which keeps a name within 255 bytes. */
const MAX_TITLE_LENGTH = 40

/** Tells boards with one title apart. Neither a key nor the room follows from it. */
export const codeOf = (id: string): string => hex.encode(statement('kept file', id)).slice(0, 10)

/** A title as part of a file's name: only letters and digits, with dashes between words. */
export function slugOf(title: string): string {
  const words = title
    .toLowerCase()
    .normalize('NFC')
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['untitled']
  return [...words.join('-')].slice(0, MAX_TITLE_LENGTH).join('').replace(/-$/, '')
}

export const backupName = (title: string, code: string): string => `${slugOf(title)}-${code}.zip`

/** Undefined for a file that is not one of the keeper's backups. */
export const codeIn = (name: string): string | undefined => /-([\da-f]{10})\.zip$/.exec(name)?.[1]

export const svgBeside = (backup: string): string => backup.replace(/zip$/, 'svg')
