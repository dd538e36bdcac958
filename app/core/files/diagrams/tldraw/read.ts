import * as v from 'valibot'
import { isRecord } from '../../../board/document/field'
import { angleTo, lerp, ORIGIN, polar } from '../../../board/geometry/point'
import { newId } from '../../../board/new-id'
import { LIMITS } from '../../../board/shape'
import type { Drawing, FileShape } from '../../drawing'
import { tally } from '../../notices'
import { Refusal } from '../../refusal'
import { between, Diagram, freeEnd, tiedEnd, type End } from '../diagram'
import { TlAsset, TlBinding, TlPage, TlShape } from './records'
import { bodyOf, byIndex, labelOf, lineOf, onPage, type Body, type Pose } from './shapes'
import { headOf } from './styles'

type Tie = Pick<
  NonNullable<TlShape['props']['start']>,
  'boundShapeId' | 'normalizedAnchor' | 'isExact' | 'isPrecise'
>

interface Within {
  readonly pose: Pose
  readonly frame?: string
  readonly groups: readonly string[]
  readonly depth: number
}

function arrowFrom({ props }: TlShape, start: End, end: End): Body {
  const isElbow = props.kind === 'elbow'
  const middle = lerp(start.point, end.point, 0.5)
  const isBent = !isElbow && Math.abs(props.bend) >= 8
  const bends = isBent ? [polar(middle, angleTo(start.point, end.point) + Math.PI / 2, props.bend)] : []
  return {
    ...{ type: 'arrow', ...between(start, bends, end), ...lineOf(props), ...labelOf(props, 'arrow') },
    ...{ route: isElbow ? 'elbow' : isBent ? 'curved' : 'straight' },
    ...{ startHead: headOf(props.arrowheadStart), endHead: headOf(props.arrowheadEnd) },
    labelAt: props.labelPosition === 0.5 ? null : props.labelPosition,
  }
}

/** Reads the records of a `.tldr` file from 2023 on. Their fields tell their age, so the schema is not needed. */
export function readTldraw(records: readonly unknown[]): Drawing {
  const diagram = new Diagram()
  function all<Schema extends v.GenericSchema>(typeName: string, schema: Schema): v.InferOutput<Schema>[] {
    return records.flatMap((record) => {
      if (!isRecord(record) || record.typeName !== typeName) return []
      const { success, output } = v.safeParse(schema, record)
      if (!success && typeName === 'shape') tally(diagram.notices, 'unreadable')
      return success ? [output] : []
    })
  }
  const assets = new Map(all('asset', TlAsset).map(({ id, props }) => [id, props]))
  const ties = new Map<string, Tie>(
    all('binding', TlBinding).map(({ fromId, toId, props }) => [
      `${props.terminal} ${fromId}`,
      { ...props, boundShapeId: toId },
    ]),
  )
  const children = new Map<string, TlShape[]>()
  for (const shape of all('shape', TlShape).sort(byIndex))
    if (!children.get(shape.parentId)?.push(shape)) children.set(shape.parentId, [shape])
  const made = new Map<string, FileShape>()

  function endOf({ id, props }: TlShape, terminal: 'start' | 'end', pose: Pose): End {
    const tie = ties.get(`${terminal} ${id}`) ?? props[terminal]
    const target = made.get(tie?.boundShapeId ?? '')
    if (!tie || !target) return freeEnd(onPage(pose, props[terminal] ?? ORIGIN))
    return tiedEnd(target, tie.isPrecise ? tie.normalizedAnchor : undefined, tie.isExact)
  }

  /** In drawing order. Arrows are worked out last, since they may come before their shapes. */
  function shapesIn(parent: string, { pose: outer, frame, groups, depth }: Within): (() => FileShape)[] {
    if (depth > LIMITS.containerDepth) throw new Refusal('depth')
    const own = children.get(parent) ?? []
    children.delete(parent)
    return own.flatMap((shape) => {
      const { type, props } = shape
      const [id, pose] = [newId(), { ...onPage(outer, shape), angle: outer.angle + shape.rotation }]
      const opacity = shape.opacity ?? Number(props.opacity)
      const common = { id, frame, groups, opacity, locked: shape.isLocked, link: diagram.link(props.url) }
      if (type === 'arrow')
        return () => ({
          ...common,
          ...arrowFrom(shape, endOf(shape, 'start', pose), endOf(shape, 'end', pose)),
        })
      const inner = { pose, frame, groups, depth: depth + 1 }
      if (type === 'group') return shapesIn(shape.id, { ...inner, groups: [id, ...groups] })
      const body = bodyOf(shape, pose, assets.get(props.assetId), diagram)
      if (!body) return []
      const whole = { ...common, ...body }
      made.set(shape.id, whole)
      return [() => whole, ...shapesIn(shape.id, type === 'frame' ? { ...inner, frame: id } : inner)]
    })
  }

  function readPage({ id, name }: { id: string; name: string }): void {
    diagram.startPage(name)
    for (const shape of shapesIn(id, { pose: { ...ORIGIN, angle: 0 }, groups: [], depth: 0 }))
      diagram.add(shape())
  }
  all('page', TlPage).sort(byIndex).forEach(readPage)
  // Shapes whose parent is missing are still someone's work.
  for (const id of children.keys()) readPage({ id, name: '' })
  return diagram.finish()
}
