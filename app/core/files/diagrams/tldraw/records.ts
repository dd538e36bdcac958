import * as v from 'valibot'
import { flag, list, maybe, number, Place, string } from '../lenient'

/** Where an arrow's end is tied. Files before 2024 have it in the arrow, and later ones in a record of its own. */
const Tie = { normalizedAnchor: maybe(Place), isExact: flag(), isPrecise: flag(true) }
const Terminal = v.object({ ...Place.entries, ...Tie, boundShapeId: string() })
const Handle = v.object({ ...Place.entries, index: string() })
const Handles = maybe(v.record(v.string(), Handle))
const Sample = v.object({ ...Place.entries, z: number(0.5) })

export const Segment = v.object({
  points: maybe(v.union([v.string(), v.array(Sample)])),
  path: string(),
  dim: number(3),
})

const Props = v.object({
  ...{ w: number(1), h: number(1), growY: number(), scale: number(1), scaleX: number(1), scaleY: number(1) },
  ...{
    geo: string(),
    color: string(),
    labelColor: string(),
    fill: string('none'),
    dash: string(),
    size: string(),
  },
  ...{
    text: string(),
    richText: v.optional(v.unknown()),
    name: string(),
    font: string(),
    autoSize: flag(true),
  },
  ...{ align: string(), textAlign: string(), verticalAlign: string(), url: string(), opacity: string('1') },
  ...{
    start: maybe(Terminal),
    end: maybe(Terminal),
    bend: number(),
    kind: string(),
    labelPosition: number(0.5),
  },
  ...{
    arrowheadStart: string(),
    arrowheadEnd: string('arrow'),
    points: Handles,
    handles: Handles,
    spline: string(),
  },
  ...{
    segments: list(Segment),
    isClosed: flag(),
    isPen: flag(),
    assetId: string(),
    flipX: flag(),
    flipY: flag(),
  },
  crop: maybe(v.object({ topLeft: Place, bottomRight: Place })),
})

export const TlShape = v.object({
  ...{ id: v.string(), type: v.string(), parentId: string(), index: string(), ...Place.entries },
  ...{ rotation: number(), isLocked: flag(), opacity: maybe(v.number()), props: Props },
})
export type TlShape = v.InferOutput<typeof TlShape>

export const TlPage = v.object({ id: v.string(), name: string(), index: string() })
export const TlAsset = v.object({ id: v.string(), props: v.object({ src: string(), title: string() }) })
export const TlBinding = v.object({
  ...{ fromId: v.string(), toId: v.string() },
  props: v.object({ ...Tie, terminal: v.picklist(['start', 'end']) }),
})
