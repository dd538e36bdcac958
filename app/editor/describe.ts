import type { Board } from '../core/board/board'
import { kindOf } from '../core/board/kinds'
import type { Binding, Shape } from '../core/board/shape'
import { t } from '../core/language/translate'

const MAX_SPOKEN_LETTERS = 500

export function nameOf(shape: Shape): string {
  const kind = [kindOf(shape).name(), shape.icon?.name].filter(Boolean).join(' ')
  return shape.text ? t('{kind}: {text}', { kind, text: shape.text.slice(0, MAX_SPOKEN_LETTERS) }) : kind
}

export function describePlace({ x, y, width, height }: Pick<Shape, 'x' | 'y' | 'width' | 'height'>): string {
  const [left, top] = [Math.round(x), Math.round(y)]
  return t('At {left}, {top}, size {width} by {height}', {
    left,
    top,
    width: Math.round(width),
    height: Math.round(height),
  })
}

/** What a screen reader says of a selection. */
export function describe(shapes: readonly Shape[], board: Pick<Board, 'get'>): string {
  const [shape] = shapes
  if (!shape) return t('Nothing selected')
  if (shapes.length > 1)
    return t('{count, plural, one {# shape} other {# shapes}} selected', { count: shapes.length })
  const targetOf = (binding: Binding | null): Shape | undefined =>
    binding ? board.get(binding.shape) : undefined
  const [from, to] = [targetOf(shape.start), targetOf(shape.end)]
  const frame = shape.frame === null ? undefined : board.get(shape.frame)
  return [
    nameOf(shape),
    shape.author && t('By {name}', { name: shape.author }),
    shape.tags.join(', '),
    shape.person && `@${shape.person}`,
    shape.folded && t('Folded'),
    from && t('From {shape}', { shape: nameOf(from) }),
    to && t('To {shape}', { shape: nameOf(to) }),
    frame && t('In {frame}', { frame: nameOf(frame) }),
    shape.link && t('Links to {address}', { address: shape.link }),
    shape.locked && t('Locked'),
    describePlace(shape),
  ]
    .filter(Boolean)
    .join('. ')
}
