import { randomBytes } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { deviceFrom } from '../../../app/core/access/device'
import { sealFor, unseal } from '../../../app/core/access/sealing'
import { openEnvelope, sealEnvelope } from '../../../app/core/access/envelope'
import { accessFrom } from '../../../app/core/access/keys'
import { fragmentOf, readFragment } from '../../../app/core/access/link'
import { ownerAccess } from '../../simulation/world'

const owner = ownerAccess()
const viewer = accessFrom(owner.viewer)

describe('a link', () => {
  test.each(['owner', 'editor', 'viewer'])('for the %s gives the room and no role above its own', (role) => {
    const access = accessFrom(readFragment(`${fragmentOf(owner[role])}).`))
    expect([access.room, access.contentKey, access.role]).toEqual([owner.room, owner.contentKey, role])
    expect([!!access.owner, !!access.editor]).toEqual([role === 'owner', role !== 'viewer'])
  })

  test('keeps its form, which people have saved', () => {
    expect([fragmentOf(owner.editor), owner.room]).toMatchInlineSnapshot(`
      [
        "eUGCf1RhaoEjooC4FREd6bggFdMKu79p-RjdLT7wTNogWxCY",
        "h1rpTq363L7qlzPioHLv1g",
      ]
    `)
  })

  test('says so when it is cut short, or has any one character wrong', () => {
    const fragment = fragmentOf(owner.editor)
    for (let at = 1; at < fragment.length; at++) {
      expect(() => readFragment(fragment.slice(0, at))).toThrow('cut short')
      for (const wrong of [fragment[at] === 'A' ? 'B' : 'A', '%']) {
        expect(() => readFragment(fragment.slice(0, at) + wrong + fragment.slice(at + 1))).toThrow(
          'wrong character',
        )
      }
    }
    expect(() => readFragment(`e${fragmentOf(owner.viewer).slice(1)}`)).toThrow('wrong character')
  })
})

describe('an envelope', () => {
  const contents = { kind: 'change', update: Uint8Array.of(1, 2, 3) }
  const envelope = sealEnvelope(owner, contents, randomBytes)

  test('opens for a viewer of its room, and for no other room', () => {
    expect([openEnvelope(viewer, envelope), openEnvelope(ownerAccess(2), envelope)]).toEqual([contents, null])
  })

  test('does not open with any byte changed or missing', () => {
    for (let at = 0; at < envelope.length; at++) {
      expect([
        openEnvelope(viewer, envelope.with(at, envelope[at] ^ 1)),
        openEnvelope(viewer, envelope.slice(0, at)),
      ]).toEqual([null, null])
    }
  })

  test('cannot be made with a view link', () => {
    expect(
      openEnvelope(owner, sealEnvelope({ ...viewer, editor: viewer.viewer }, contents, randomBytes)),
    ).toBeNull()
  })
})

test('what is sealed for a device opens on that device alone', () => {
  const [mine, other] = [1, 2].map((byte) => deviceFrom(new Uint8Array(32).fill(byte)))
  const sealed = sealFor(mine.subject, Uint8Array.of(7), randomBytes)
  expect([unseal(mine, sealed), unseal(other, sealed)]).toEqual([Uint8Array.of(7), null])
})
