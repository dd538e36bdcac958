import assert from 'node:assert/strict'
import * as Y from 'yjs'
import { isContainer } from '../../../app/core/board/kinds'
import { scrapsIn, wordNamed, wordsOn } from './words'

/** What someone sees: each shape under its id, and under each word the shape that holds it. No word shows twice. */
export function viewOf({ board, name }) {
  const view = new Map()
  for (const shape of board.all()) {
    view.set(shape.id, shape)
    for (const { word } of wordsOn(shape)) {
      if (view.has(word)) assert.fail(`${name} sees ${word} twice: ${JSON.stringify(shape.text)}`)
      view.set(word, shape)
    }
  }
  return view
}

const hasReceived = ({ doc }, { client, clock }) => Y.getState(doc.store, client) >= clock
const contentOf = (shape) => shape && [shape, ...shape.comments].map(({ text }) => text).join()

/**
 * Says what a board must come to, from nothing but what each person saw before and after each of their steps. It
 * follows things, which are shapes and words. An act is a step that made some of them appear or vanish.
 */
export class Account {
  /** By thing: the act that `made` it, and the acts since the last meeting that were its `returns` and `removals`. */
  things = new Map()
  /** By shape, since the last meeting: the acts that changed it in any way, and those that may have written in it. */
  private changes = new Map()
  private writes = new Map()
  /** Shapes whose text someone changed or kept while a word in it had only half arrived, and those words. */
  private frayed = new Set()
  private named = 0
  /** Weeks have passed, so anyone's next edit may erase a deleted frame just as another puts a shape into it. */
  mayHaveSwept = false

  newWord() {
    return wordNamed(this.named++)
  }

  newId() {
    return `s${this.named++}`
  }

  /**
   * Watches a person's step. The step tells what it means to take away: a list, or 'anything' for a version, or 'own'
   * for undo and redo, which may take only what that person put there.
   */
  async witness(member, step) {
    const [before, named] = [viewOf(member), this.named]
    const takes = (await step()) ?? []
    const after = viewOf(member)
    const { clientID: client, store } = member.doc
    const act = { member, client, clock: Y.getState(store, client), origin: member.origin }
    const isOpen = !Array.isArray(takes)

    for (let number = named; number < this.named; number++)
      assert(
        after.has(wordNamed(number)) || after.has(`s${number}`),
        `${member.name} cannot see what they made`,
      )
    for (const thing of isOpen ? [] : takes)
      assert(!after.has(thing), `${member.name} could not delete ${thing}`)

    for (const [thing, shape] of before) {
      if (after.has(thing)) continue
      const entry = this.entryOf(thing)
      // A deleted frame that stayed for its content goes when that does.
      const isAllowed =
        takes === 'anything' ||
        isContainer(shape) ||
        (isOpen ? entry.putBy.has(member) : takes.includes(thing))
      assert(isAllowed, `a step of ${member.name} took ${thing} away`)
      const seen = Y.decodeStateVector(Y.encodeStateVector(member.doc))
      entry.removals.push({
        ...act,
        seen,
        isWithShape: !after.has(shape.id),
        isMeant: isOpen || takes.includes(thing),
      })
    }
    for (const [thing, shape] of after) {
      if (before.has(thing)) continue
      // A deleted frame also shows again when a shape is put back into it, and then only for as long as that is there.
      const isForContent =
        shape.type === 'frame' && [...after.values()].some(({ frame }) => frame === shape.id)
      if (this.things.has(thing)) this.entryOf(thing).returns.push({ ...act, isForContent })
      else
        this.things.set(thing, {
          made: act,
          shape: shape.id,
          isOfFrame: isContainer(shape),
          was: 'new',
          putBy: new Set(),
          returns: [],
          removals: [],
        })
      const entry = this.entryOf(thing)
      entry.putBy.add(member)
      entry.lastPutAt = entry.removals.length
    }
    for (const id of new Set([...before.values(), ...after.values()].map((shape) => shape.id))) {
      const [old, now] = [before.get(id), after.get(id)]
      if (old === now) continue
      this.changes.set(id, [
        ...(this.changes.get(id) ?? []),
        { ...act, into: now?.frame !== old?.frame && now?.frame },
      ])
      if (!isOpen && now && contentOf(old) === contentOf(now)) continue
      if (now) this.writes.set(id, [...(this.writes.get(id) ?? []), act])
      if (old) this.noteHalfWords(member, old)
      if (isOpen && !(old && now)) this.noteOutOfSight(act, id, old ? before : after, !!now)
    }
  }

  /** Whoever works on a word that is still arriving may break it, and is not wronged by that. */
  noteHalfWords(member, shape) {
    for (const { word, isWhole } of wordsOn(shape)) {
      if (isWhole || (hasReceived(member, this.entryOf(word).made) && !member.doc.store.pendingStructs))
        continue
      this.frayed.add(word).add(shape.id)
    }
  }

  /**
   * A version can bring a deleted shape back without some words that were in it, and undoing that puts them back as
   * the shape goes. Neither shows on the person's screen.
   */
  private noteOutOfSight(act, id, view, isBack) {
    for (const [thing, entry] of this.things) {
      if (entry.shape !== id || view.has(thing) || !hasReceived(act.member, entry.made)) continue
      if (isBack) entry.removals.push(act)
      else {
        entry.mayBeBack = true
        entry.putBy.add(act.member)
      }
    }
  }

  /** Checks a board that has had everyone's work, and starts afresh from it. Only the `trusted` are sure to be heard. */
  meet(member, isTrusted = () => true) {
    const view = viewOf(member)
    for (const thing of view.keys()) this.entryOf(thing)
    for (const [thing, entry] of this.things) {
      const shape = view.get(thing)
      if (this.frayed.has(thing) && thing !== entry.shape) continue
      if (this.mustStay(entry, isTrusted)) assert(shape, `${thing} was lost`)
      if (this.mustGo(entry, isTrusted)) assert(!shape, `${thing} came back`)
      if (shape) assert.equal(shape.id, entry.shape, `${thing} is on another shape`)
    }
    for (const shape of member.board.all()) {
      if (!this.frayed.has(shape.id) && scrapsIn(shape.text))
        assert.fail(`a word is broken in ${JSON.stringify(shape.text)}`)
      const [{ into, member: mover } = {}, ...others] = this.changes.get(shape.id) ?? []
      if (into && others.length === 0 && isTrusted(mover) && !this.mayHaveSwept)
        assert(view.has(into), `${into} is gone, although ${shape.id} was put into it`)
    }
    for (const [thing, entry] of this.things)
      Object.assign(entry, {
        was: view.has(thing) ? 'there' : 'gone',
        isOverruled: entry.removals.length > 0 || (entry.isOverruled && entry.returns.length === 0),
        mayBeBack: false,
        returns: [],
        removals: [],
      })
    this.changes.clear()
    this.writes.clear()
  }

  /** Holds nothing against a shape's words if one of these people wrote in it. */
  excuseWords(id, isExcused) {
    if (!this.writes.get(id)?.some(({ member }) => isExcused(member))) return
    for (const [thing, { shape }] of this.things) if (shape === id) this.frayed.add(thing)
  }

  private entryOf(thing) {
    return this.things.get(thing) ?? assert.fail(`nobody made ${thing}`)
  }

  /** Nobody deleted it, or one person did and then brought it back. */
  private mustStay({ made, was, returns, removals, lastPutAt, isOfFrame, isOverruled }, isTrusted) {
    const back = returns.at(-1)
    if (was === 'new' && !isTrusted(made.member)) return false
    // A frame that was deleted, and shows only for what is in it, can be erased by someone who does not see that.
    if (isOfFrame && isOverruled && this.mayHaveSwept) return false
    if (was !== 'gone' && removals.length === 0) return true
    if (!back || !isTrusted(back.member)) return false
    if (back.isForContent && isOverruled) return false
    return lastPutAt === removals.length && removals.every(({ member }) => member === back.member)
  }

  /**
   * Someone deleted it and nobody brought it back. A shape may stay for words that its deleter had not seen, and a
   * frame for its content.
   */
  private mustGo({ shape, isOfFrame, was, returns, removals, mayBeBack }, isTrusted) {
    if (returns.length > 0 || mayBeBack) return false
    const writes = this.writes.get(shape) ?? []
    if (was === 'gone') return !isOfFrame
    return removals.some(
      ({ member, isMeant, isWithShape, seen }) =>
        isTrusted(member) &&
        isMeant &&
        (!isWithShape || (!isOfFrame && writes.every(({ client, clock }) => seen.get(client) >= clock))),
    )
  }
}
