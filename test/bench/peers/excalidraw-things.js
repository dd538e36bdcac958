import { convertToExcalidrawElements, getDataURL } from '@excalidraw/excalidraw'
import { cellsOf, pictureOf } from './things.js'

const tie = (elementId, across) => ({ elementId, focus: 0, gap: 1, fixedPoint: [across, 0.5] })

/** An everyday board as Excalidraw's elements and files. */
export async function sceneOf(things) {
  const files = {}
  async function skeletonOf(thing) {
    const { id, type, x, y, width, height } = thing
    const box = { id, type: 'rectangle', x, y, width, height, roughness: 0 }
    if (type === 'rectangle') return thing
    if (type === 'box') return { ...box, label: { text: thing.text } }
    if (type === 'note') {
      const text = [thing.heading, ...thing.items.map((item) => `• ${item}`)].join('\n')
      return { ...box, backgroundColor: '#ffec99', label: { text } }
    }
    if (type === 'elbow') {
      const points = [[0, 0], [width / 2, 0], [width / 2, height], [width, height]] // prettier-ignore
      return { ...box, type: 'arrow', elbowed: true, points: height ? points : [points[0], points[3]] }
    }
    const picture = await pictureOf(thing)
    files[id] = { id, mimeType: picture.type, dataURL: await getDataURL(picture), created: 1 }
    return { ...box, type: 'image', fileId: id, status: 'saved' }
  }
  const flat = things.flatMap((thing) => (thing.type === 'table' ? cellsOf(thing) : thing))
  const elements = convertToExcalidrawElements(await Promise.all(flat.map(skeletonOf)), {
    regenerateIds: false,
  })
  const byId = new Map(elements.map((element) => [element.id, element]))
  for (const { id, start, end } of flat.filter(({ type }) => type === 'elbow')) {
    Object.assign(byId.get(id), { startBinding: tie(start, 1), endBinding: tie(end, 0) })
    for (const box of [byId.get(start), byId.get(end)])
      box.boundElements = [...(box.boundElements ?? []), { id, type: 'arrow' }]
  }
  return { elements, files }
}
