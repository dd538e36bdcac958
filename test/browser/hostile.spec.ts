import fc from 'fast-check'
import { packInk } from '../../app/core/board/ink'
import { PAPERS } from '../../app/core/board/shape'
import { DASHES, FILL_STYLES } from '../../app/core/board/style'
import { HeadlessMember } from '../support/headless-member'
import { draw, linksOf, shapesOf } from './support/board'
import { expect, test } from './support/fixtures'

const oneOf = (...values) => fc.noBias(fc.constantFrom(...values))
const size = oneOf(0, 1e-9, 300, 1e5, 2e8)
const far = oneOf(0, 1, -1, 1e-9, 1e4, 1e12, -1e12)
const zigzag = Array.from({ length: 1500 }, (_, at) => ({
  x: (at * 37) % 100,
  y: (at * 53) % 100,
  pressure: 1,
}))
const { ink } = packInk(zigzag)

/** Gestures at the very edge of what a packet may say, which no real hand makes. */
const gestures = (ids: string[]) =>
  fc.oneof(
    fc.record({
      kind: oneOf('ink'),
      id: fc.uuid().map((id) => id.slice(-12)),
      pen: fc.record({
        type: oneOf('pen', 'highlighter'),
        stroke: oneOf('red'),
        strokeWidth: oneOf(0.01, 2, 1e4),
        opacity: oneOf(0.5),
        fixedWidth: fc.boolean(),
        zoom: oneOf(1e-9, 1, 1e3),
      }),
      run: fc.record({
        from: oneOf(0, 1e9),
        x: far,
        y: far,
        width: size,
        height: size,
        ink: oneOf(ink, Uint8Array.of(0xff)),
      }),
    }),
    fc.record({
      kind: oneOf('transform'),
      ids: oneOf(ids, ['__proto__']),
      bounds: fc.record({ minX: far, minY: far, maxX: far, maxY: far }),
      matrix: fc.tuple(far, far, far, far, far, far),
    }),
    fc.record({
      kind: oneOf('shape'),
      id: oneOf('new', ...ids),
      record: fc.record({
        type: oneOf('rectangle', 'ellipse', 'arrow', 'note', 'text', 'frame', 'pen', 'image', 'constructor'),
        order: oneOf('a0'),
        width: size,
        height: size,
        fill: oneOf('blue'),
        fillStyle: oneOf(...FILL_STYLES),
        dash: oneOf(...DASHES),
        paper: oneOf(...PAPERS),
        roughness: oneOf(0, 3),
        strokeWidth: oneOf(0.01, 2, 1e4),
        fontSize: oneOf(0.1, 20, 1e5),
        text: oneOf('', 'w '.repeat(2000)),
        points: oneOf(null, [
          { x: 0, y: 0 },
          { x: 2e8, y: 2e8 },
        ]),
        ink: oneOf(null, ink),
      }),
    }),
  )

/** Drawn as curves, these keep Chromium busy for minutes. */
const VAST = [1e5, 2e8, 2e8, 2e8].map((width, roughness) => ({
  kind: 'shape',
  id: 'new',
  record: {
    type: 'ellipse',
    order: 'a0',
    width,
    height: 2e8,
    fill: 'blue',
    fillStyle: 'hachure',
    roughness: 3 - roughness,
    strokeWidth: 20,
  },
}))

test('no gesture that a hostile editor shows stops another’s page', async ({ newPerson, server }) => {
  const ana = await newPerson()
  await draw(ana, 'r', [400, 200], [500, 300])
  await draw(ana, 'p', [600, 200], [700, 300])
  const ids = (await shapesOf(ana)).map(({ id }) => id)
  const rogue = await new HeadlessMember(server, (await linksOf(ana)).edit!, 'Rogue').join()
  try {
    for (const [count, gesture] of [
      ...fc.sample(gestures(ids), { seed: 1, numRuns: 40 }),
      ...VAST,
    ].entries()) {
      // The name travels with the gesture, and so shows that the frame with both was drawn.
      const profile = { name: `<b>${count}</b>`, color: 'red' }
      rogue.profile.set(profile)
      rogue.session.room.presence.broadcast(
        { gesture, profile, cursor: { x: 500, y: 500 }, selection: ids },
        false,
      )
      await ana.waitForFunction(
        (name) => document.querySelector('[data-cursor]')?.textContent === name,
        profile.name,
      )
    }
    await draw(ana, 'o', [400, 400], [500, 500])
    await expect.poll(() => rogue.board.size).toBe(3)
  } finally {
    await rogue.leave()
  }
})
