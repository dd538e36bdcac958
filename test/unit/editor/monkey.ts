import { create, int32, oneOf, real53 } from 'lib0/prng'

const KEYS =
  `V V V V Q H P P Shift+P E R O D Y L A A T N F Escape Escape Enter Tab Delete Mod+Z Mod+Z Mod+Shift+Z Mod+A Mod+D
  Mod+G Mod+Shift+G Mod+Shift+L ] [ Mod+Shift+] Shift+H Shift+V Shift+R Shift+T Shift+E Alt+A Alt+V Alt+Shift+H ArrowLeft
  Shift+ArrowDown Mod+ArrowRight Mod+Shift+ArrowLeft Alt+ArrowUp Shift+1 Shift+2 Shift+0 Mod+Alt+C Mod+Alt+V Mod+'`.split(
    /\s+/,
  )

const STYLES = [
  { fill: 'green' },
  { fillStyle: 'cross-hatch', fill: '#ff8800' },
  { stroke: 'red', strokeWidth: 8 },
  { fillStyle: 'zigzag' },
  { dash: 'dotted' },
  { roughness: 2 },
  { roughness: 0 },
  { opacity: 0.5 },
  { route: 'elbow' },
  { route: 'curved' },
  { route: 'straight' },
  { startHead: 'zero-or-many', endHead: 'triangle' },
  { font: 'mono', fontSize: 36, align: 'end' },
]
const WORDS = ['a', 'word ', '\n', 'שלום', '👩‍👩‍👧', '日本語', 'Donaudampfschifffahrtsgesellschaft']

/**
 * Seeded input, as plain data. Points are on screen, on a coarse grid so that they often hit shapes, handles and
 * each other. A `drag` of one point is a click, and one that is `held` is not let go.
 */
export function monkey(seed, count) {
  const random = create(seed)
  const chance = (share) => real53(random) < share
  const point = () => [
    200 + int32(random, 0, 10) * 50 + oneOf(random, [0, 0, 4, -4]),
    150 + int32(random, 0, 8) * 50 + oneOf(random, [0, 0, 4, -4]),
  ]
  const drag = (length) => ({
    kind: 'drag',
    points: Array.from({ length }, point),
    modifiers: { shift: chance(0.15), alt: chance(0.1), mod: chance(0.1) },
    held: chance(0.1),
  })
  const makers = [
    ...Array(5).fill(() => ({ kind: 'key', key: oneOf(random, KEYS) })),
    ...Array(5).fill(() => drag(int32(random, 2, 5))),
    () => drag(1),
    () => ({ kind: 'doubleClick', point: point() }),
    () => ({ kind: 'type', text: oneOf(random, WORDS) }),
    () => ({ kind: 'style', style: oneOf(random, STYLES) }),
    () => ({ kind: 'wheel', point: point(), delta: int32(random, -60, 60), zooms: chance(0.5) }),
  ]
  return Array.from({ length: count }, () => oneOf(random, makers)())
}

/** Plays one action on a test editor. */
export function perform(app, action) {
  const onBoard = ([x, y]) => Object.values(app.editor.view.toBoard({ x, y }))
  const { handles } = app.editor.overlay.get()
  if (action.kind === 'key') app.press(action.key)
  if (action.kind === 'style') app.style(action.style)
  if (action.kind === 'doubleClick') app.doubleClick(onBoard(action.point))
  if (action.kind === 'type' && app.editor.text.current.get()) app.type([action.text])
  if (action.kind === 'wheel') {
    const [x, y] = action.point
    app.editor.pointers.wheel({ screen: { x, y }, delta: { x: 0, y: action.delta }, zooms: action.zooms })
  }
  if (action.kind !== 'drag') return
  const points = action.points.map(onBoard)
  // Chance alone would seldom find a handle.
  const handle = action.points.length % 2 === 0 && handles[action.points[0][0] % handles.length]
  if (handle) points[0] = [handle.point.x, handle.point.y]
  app[action.held ? 'trace' : 'drag'](points, action.modifiers)
}
