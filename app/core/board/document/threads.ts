import { equalityDeep } from 'lib0/function'
import type * as Y from 'yjs'
import { LIMITS, type Comment } from '../shape'
import { isComment } from './record'

/** A shape's comments are a top-level map named after it, so that two who start a thread at once share it. */
export const THREAD_PREFIX = 'c:'

export const hasThread = (doc: Y.Doc, id: string): boolean => doc.share.has(THREAD_PREFIX + id)

export function readThread(doc: Y.Doc, id: string): Comment[] {
  return [...doc.getMap(THREAD_PREFIX + id).values()]
    .filter(isComment)
    .sort((a, b) => a.number - b.number || (a.id < b.id ? -1 : 1))
    .slice(0, LIMITS.comments)
}

/** Writes only the comments that differ, so that a reply made meanwhile survives. */
export function writeThread(doc: Y.Doc, id: string, comments: readonly Comment[]): void {
  if (comments.length === 0 && !hasThread(doc, id)) return
  const thread = doc.getMap(THREAD_PREFIX + id)
  const wanted = new Map(comments.filter(isComment).map((comment) => [comment.id, comment]))
  for (const key of [...thread.keys()]) if (!wanted.has(key)) thread.delete(key)
  for (const [key, comment] of wanted) if (!equalityDeep(thread.get(key), comment)) thread.set(key, comment)
}
