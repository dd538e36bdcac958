import { atom } from 'nanostores'
import * as v from 'valibot'
import { createPresenting } from '../../../app/workshop/presenting/presenting'
import { facilitationOf } from '../../../app/workshop/facilitation'
import { RoomState } from '../../../app/workshop/room-state'
import { pack, unpack } from '../../../signaling/protocol/wire'
import { syncedEditors } from '../editor/test-editor'

const YEAR = 365 * 24 * 3600_000

/** People on one board, whose clocks are years apart. Presence takes one tick of 20 ms to arrive. */
export function room(...roles) {
  const editors = syncedEditors(
    roles.length,
    undefined,
    roles.map((role, index) => ({
      isOwner: role === 'owner',
      author: () => ({ device: `tab ${index}`, name: '', at: 0 }),
    })),
  )
  const people = editors.map((tester, index) =>
    Object.assign(tester, {
      id: `tab ${index}`,
      subject: `tab ${index}`,
      role: roles[index],
      isHere: true,
      companions: atom([]),
      read: () => undefined,
      said: undefined,
    }),
  )
  const say = (person) => (person.said = unpack(v.unknown(), pack(person.read() ?? null)))
  for (const [index, person] of people.entries()) {
    const { id, role, companions, editor } = person
    const shareRoomState = (read) => say(Object.assign(person, { read }))
    const roomState = new RoomState(
      { companions, shareRoomState },
      () => person.clock.now() + (index - 1) * 7 * YEAR,
      facilitationOf(editor.board),
    )
    Object.assign(
      person,
      createPresenting(editor, { companions, subject: id, channel: id, access: atom({ role }) }, roomState),
    )
  }

  function pass(milliseconds = 200) {
    for (let left = milliseconds; left > 0; left -= 20) {
      const here = people
        .filter(({ isHere }) => isHere)
        .map(({ id, subject, role, said, editor }) => ({
          id,
          subject,
          name: id,
          color: 'red',
          role,
          roomState: said,
          activity: editor.activity.get(),
        }))
      for (const { clock } of people) clock.advance(20)
      for (const one of people) one.companions.set(one.isHere ? here.filter(({ id }) => id !== one.id) : [])
    }
  }

  function arrive(person) {
    person.isHere = true
    people.forEach(say)
    pass()
  }

  return { people, pass, arrive }
}
