import { nanoid } from 'nanoid'

const LENGTH = 10
/** Asking the browser for random bytes costs far more than the bytes do, and a file needs thousands of ids. */
const IDS_AT_ONCE = 50
let unused = ''

/** 60 random bits: a board of a million shapes has one chance in two million of a clash. */
export function newId(): string {
  unused ||= nanoid(LENGTH * IDS_AT_ONCE)
  const id = unused.slice(0, LENGTH)
  unused = unused.slice(LENGTH)
  return id
}
