import assert from 'node:assert/strict'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { isAtRest } from '../../app/core/sync/status'
import { useSignatureScheme } from '../../signaling/protocol/signature'
import { Play } from './history'
import { oneOf, small, weighted } from './meaning/choices'
import { EDITS } from './meaning/person'
import { quickScheme } from './quick-signature'

useSignatureScheme(quickScheme)

const count = Number(process.env.COUNT ?? (process.env.npm_lifecycle_event === 'simulate' ? 10_000 : 40))
const WEIGHTS = {
  edit: 40,
  bigEdit: 3,
  come: 14,
  leave: 14,
  dropSocket: 3,
  restartServer: 2,
  expire: 2,
  evict: 2,
}

const absences = fc.record({
  seed: small(2 ** 30),
  others: fc.array(fc.record({ role: oneOf('editor', 'editor', 'viewer'), hasWebRtc: fc.boolean() }), {
    minLength: 1,
    maxLength: 3,
  }),
  settings: fc.record({ leaseSeconds: oneOf(4, 300), lingerMinutes: oneOf(20_160), maxLingerMb: oneOf(8) }),
  delay: oneOf(5, 50, 400),
  steps: fc.array(
    fc.record({
      act: weighted(WEIGHTS),
      edit: fc.tuple(weighted(EDITS), small(59), small(59)),
      who: small(7),
      pause: oneOf(0, 50, 1200, 4000),
    }),
    { maxLength: 40, size: 'max' },
  ),
})

/** A history in which people come and go, and the server's copy is all that most of them ever meet. */
class Absences extends Play {
  away = new Set()
  /** What each person had when they were told that it was held, since the copy was last lost. */
  promised = []
  promisesChecked = 0

  get present() {
    return this.world.members.filter((member) => !this.away.has(member))
  }

  async come(member) {
    if (!this.away.delete(member)) return
    await member.open(member.seat.access)
    assert(await this.world.until(() => isAtRest(member.status), 60_000), `${member.name} never came to rest`)
    const has = Y.snapshot(member.doc)
    for (const update of this.promised) {
      assert(Y.snapshotContainsUpdate(has, update), `${member.name} lacks what was said to be held`)
      assert(member.status.hasBoard, `${member.name} is told to wait for a board that is held`)
      this.promisesChecked++
    }
  }

  async leave(member) {
    if (member.status.hold.name === 'held') this.promised.push(Y.encodeStateAsUpdate(member.doc))
    this.away.add(member)
    await member.opened.close()
  }

  async restartServer() {
    super.restartServer()
    await this.forgetPromises()
  }

  async expire() {
    for (const member of this.present) await this.leave(member)
    await this.world.pass(14 * 24 * 3600_000 + 60_000)
    assert.equal(this.world.gateway.heldBytes, 0, 'a copy outlasted its time')
    await this.forgetPromises()
  }

  /** The memory is full just as another address needs a little. */
  async evict() {
    const { held } = this.world.gateway.context.rooms
    const { memory } = held
    const { maxBytes } = memory
    memory.maxBytes = memory.usedBytes
    held.makeSpace('another room', 'another address', 0)
    held.drop('another room')
    memory.maxBytes = maxBytes
    if (!held.get(this.world.access.room)) await this.forgetPromises()
  }

  /** Waits for the news to reach everyone, since until then they take the copy to be there. */
  async forgetPromises() {
    await this.world.pass(1000)
    this.promised = []
  }

  async step({ act, edit, who, pause }) {
    const among = act === 'come' ? [...this.away] : this.present
    const member = among[who % among.length]
    for (const one of this.present) this.personAt(one)
    if (member) await this[act](member, null, edit)
    else if (act !== 'come') await this.come(this.world.members[who % this.world.members.length])
    await this.world.pass(pause)
  }
}

test(`no word is lost while people are away, and what was said to be held is there: ${count} histories`, async () => {
  let promisesChecked = 0
  const play = async (history) => {
    const run = new Absences(history)
    await run.gather(history.others)
    run.owner.opened.sharing.share().catch(() => {})
    for (const member of run.world.members.slice(1)) await run.leave(member)
    run.world.network.faults.delay = history.delay
    for (const step of history.steps) await run.step(step)
    for (const member of [...run.away]) await run.come(member)
    run.checkBoards(await run.heal())
    const isHeld = () => run.world.members.every(({ status }) => status.hold.name === 'held')
    assert(await run.world.until(isHeld, 60_000), 'the board was not held in the end')
    await run.checkNothingIsLeft()
    promisesChecked += run.promisesChecked
  }
  const seed = Number(process.env.SEED ?? 1)
  await fc.assert(fc.asyncProperty(absences, play), { seed, numRuns: count, includeErrorInReport: true })
  expect(promisesChecked).toBeGreaterThan(count / 2)
})
