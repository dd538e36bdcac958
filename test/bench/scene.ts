import { create, int32, oneOf, real53 } from 'lib0/prng'

const AREA_PER_SHAPE = 7000
const COLORS = ['#1e1e1e', '#e03131', '#2f9e44', '#1971c2']
const WORDS = ['agenda', 'next steps', 'open question', 'why now?']

export const PLAIN = {
  angle: 0,
  strokeColor: COLORS[0],
  backgroundColor: 'transparent',
  fillStyle: 'solid',
  strokeWidth: 2,
  strokeStyle: 'solid',
  roughness: 0,
  opacity: 100,
  groupIds: [],
  boundElements: null,
  roundness: null,
  seed: 1,
  version: 1,
}

/** An `.excalidraw` scene: half handwriting, and the rest boxes, arrows and words. */
export function scene(count: number, seed: number) {
  const random = create(seed)
  const height = Math.sqrt((count * AREA_PER_SHAPE * 9) / 16)
  const stroke = () => {
    const points = Array.from({ length: int32(random, 20, 80) }, (_, at) => [
      at * 1.5 + 6 * Math.sin(at / 2),
      14 - 14 * Math.cos(at / 2),
    ])
    return {
      type: 'freedraw',
      points,
      pressures: points.map(() => 0.5),
      width: points.length * 1.5,
      height: 28,
      strokeWidth: 1,
    }
  }
  const makers = [
    () => ({
      type: oneOf(random, ['rectangle', 'ellipse', 'diamond']),
      width: int32(random, 40, 120),
      height: 60,
    }),
    () => ({ type: 'rectangle', width: 80, height: 50, backgroundColor: '#ffec99' }),
    () => ({ type: 'arrow', points: [[0, 0], [90, 40]], width: 90, height: 40, endArrowhead: 'arrow' }), // prettier-ignore
    () => ({
      type: 'text',
      text: oneOf(random, WORDS),
      fontSize: 20,
      fontFamily: 5,
      textAlign: 'left',
      width: 120,
      height: 25,
    }),
  ]
  const elements = Array.from({ length: count }, (_, index) => ({
    ...PLAIN,
    id: `shape${index}`,
    x: (real53(random) * height * 16) / 9,
    y: real53(random) * height,
    strokeColor: oneOf(random, COLORS),
    ...(index % 2 ? oneOf(random, makers)() : stroke()),
  }))
  return { type: 'excalidraw', version: 2, elements, appState: {}, files: {} }
}
