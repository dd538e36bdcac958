import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const GAP = 100

/** The upright bounds of an Excalidraw element, before any turn. */
export function boundsOf({ x, y, width, height, points }) {
  const corners = points?.length ? points : [[0, 0], [width, height]] // prettier-ignore
  return extentOf(corners.map(([dx, dy]) => ({ left: x + dx, top: y + dy, right: x + dx, bottom: y + dy })))
}

export function extentOf(all: { left: number; top: number; right: number; bottom: number }[]) {
  return all.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }))
}

/** A moved copy of an element, with every id that it has or names made its copy's own. */
function copyOf(element, prefix: string, dx: number, dy: number) {
  const own = (id?: string) => id && prefix + id
  const rebound = (binding) => binding && { ...binding, elementId: own(binding.elementId) }
  return {
    ...element,
    id: own(element.id),
    x: element.x + dx,
    y: element.y + dy,
    index: undefined,
    locked: false,
    frameId: own(element.frameId),
    containerId: own(element.containerId),
    groupIds: element.groupIds?.map(own) ?? [],
    boundElements: element.boundElements?.map((bound) => ({ ...bound, id: own(bound.id) })) ?? null,
    startBinding: rebound(element.startBinding),
    endBinding: rebound(element.endBinding),
  }
}

/** Makes boards of any size from the `.excalidraw` files in a folder, by laying them out in rows again and again. */
export function drawingsIn(folder: string) {
  const drawings = readdirSync(folder)
    .filter((name) => name.endsWith('.excalidraw'))
    .sort()
    .map((name) => {
      const { elements: all, files } = JSON.parse(readFileSync(join(folder, name), 'utf8'))
      const elements = all.filter(({ isDeleted }) => !isDeleted)
      const { left, top, right, bottom } = extentOf(elements.map(boundsOf))
      return { elements, files, left, top, width: right - left + GAP, height: bottom - top + GAP }
    })
  if (drawings.length === 0) throw new Error(`There is no .excalidraw file in ${folder}.`)

  return (count: number) => {
    const chosen = []
    for (let total = 0; total < count; total += chosen.at(-1).elements.length)
      chosen.push(drawings[chosen.length % drawings.length])
    const rowLength = Math.sqrt(2 * chosen.reduce((sum, { width, height }) => sum + width * height, 0))
    let [x, y, rowHeight] = [0, 0, 0]
    const elements = chosen
      .sort((a, b) => b.height - a.height)
      .flatMap((drawing, copy) => {
        if (x > rowLength) [x, y, rowHeight] = [0, y + rowHeight, 0]
        const moved = drawing.elements.map((it) => copyOf(it, `${copy}-`, x - drawing.left, y - drawing.top))
        ;[x, rowHeight] = [x + drawing.width, Math.max(rowHeight, drawing.height)]
        return moved
      })
    const files = Object.assign({}, ...new Set(chosen.map((drawing) => drawing.files)))
    return { type: 'excalidraw', version: 2, elements, appState: {}, files }
  }
}
