import assert from 'node:assert/strict'
import fc from 'fast-check'
import * as Y from 'yjs'
import { Board } from '../../app/core/board/board'
import { validateUpdate } from '../../app/core/yjs/validate-update'
import { estimateWidth } from '../support/estimate-width'
import { FakeClock } from './clock'
import { Account, viewOf } from './meaning/account'
import { checkAgreement, watchViewer } from './meaning/agreement'
import { oneOf, small, weighted } from './meaning/choices'
import { DAY, EDITS, Person } from './meaning/person'

const DELIVERIES = { receiveInOrder: 8, receiveOutOfOrder: 8, catchUp: 8, reload: 1, meet: 5 }

/** Long histories of a few documents with no network between them, in which far more edits cross. */
export const crossings = fc.record({
  editors: oneOf(2, 2, 3, 4),
  steps: fc.array(
    fc.record({
      act: weighted({ ...EDITS, ...DELIVERIES }),
      who: small(11),
      first: small(59),
      second: small(59),
    }),
    { maxLength: 150, size: 'max' },
  ),
})

/** A document, and the updates that are on their way to it. */
class Replica {
  inbox = []

  constructor(
    private room,
    readonly name,
  ) {
    this.open()
  }

  open(stored) {
    const { room, name } = this
    this.doc = new Y.Doc()
    // Neither rising nor falling, since the order of tabs settles ties.
    this.doc.clientID = (++room.tabs * 37) % 101
    if (stored) Y.applyUpdate(this.doc, stored)
    this.board = new Board(this.doc, {
      measure: estimateWidth,
      readOnly: name === 'viewer',
      author: () => ({ device: name, name, at: room.calendar.date + room.clock.now() }),
    })
    this.person = new Person(this, room)
    watchViewer(this, () => assert.fail('a viewer’s document changed by itself'))
    this.doc.on('update', (update, _origin, _doc, { local }) => {
      if (local) for (const other of room.replicas) if (other !== this) other.inbox.push(update)
    })
  }

  reload() {
    this.open(Y.encodeStateAsUpdate(this.doc))
  }

  receiveInOrder(count) {
    for (const update of this.inbox.splice(0, 1 + (count % 8))) this.receive(update)
  }

  receiveOutOfOrder(start, count) {
    for (const update of this.inbox.splice(start % this.inbox.length, 1 + (count % 4)).reverse())
      this.receive(update)
  }

  /** One by one, or in one transaction as after a spell offline. */
  catchUp(choice) {
    const receiveAll = () => this.inbox.splice(0).forEach((update) => this.receive(update))
    if (choice % 4 === 0) receiveAll()
    else Y.transact(this.doc, receiveAll, null, false)
  }

  meet(choice) {
    const { replicas, account } = this.room
    for (const [index, replica] of replicas.entries()) replica.catchUp(choice + index)
    checkAgreement(replicas)
    account.meet(this)
    if (choice % 2 === 0) for (const { person } of replicas) person.keepVersion()
  }

  private receive(update) {
    assert.notEqual(validateUpdate(update, this.doc).name, 'invalid', `${this.name} refused a true update`)
    Y.applyUpdate(this.doc, update)
  }
}

export async function cross({ editors, steps }) {
  const room = { account: new Account(), clock: new FakeClock(), calendar: { date: 20_000 * DAY }, tabs: 0 }
  room.replicas = [...'ABCD'.slice(0, editors), 'viewer'].map((name) => new Replica(room, name))
  for (const { act, who, first, second } of steps) {
    const isEdit = act in EDITS
    const replica = room.replicas[who % (isEdit ? editors : editors + 1)]
    if (isEdit) await replica.person.take(act, first, second)
    else replica[act](first, second)
    viewOf(replica)
    room.clock.advance(500)
  }
  room.replicas[0].meet(1)
  return room.replicas
}
