import { createShapeId, toRichText } from 'tldraw'
import { cellsOf, pictureOf } from './things.js'

const paragraph = (text, marks) => ({ type: 'paragraph', content: [{ type: 'text', text, marks }] })
const CENTRE = { normalizedAnchor: { x: 0.5, y: 0.5 }, isExact: false, isPrecise: false, snap: 'none' }

/** Puts an everyday board into an editor, as tldraw's own shapes. */
export async function addThings(editor, things) {
  async function shapeOf(thing) {
    const { id, type, x, y, width: w, height: h } = thing
    const shape = (type, props) => ({ id: createShapeId(id), type, x, y, props })
    if (type === 'rectangle') return shape('geo', { w, h, fill: 'solid', color: 'blue', dash: 'solid' })
    if (type === 'box') {
      // At its least size a label needs more height than a cell has.
      const scale = thing.isCell ? 0.65 : 1
      return shape('geo', { w, h, scale, size: 's', dash: 'solid', richText: toRichText(thing.text) })
    }
    if (type === 'elbow') return shape('arrow', { kind: 'elbow', size: 's', dash: 'solid' })
    if (type === 'note') {
      const items = thing.items.map((item) => ({ type: 'listItem', content: [paragraph(item)] }))
      const content = [paragraph(thing.heading, [{ type: 'bold' }]), { type: 'bulletList', content: items }]
      return shape('note', { size: 's', richText: { type: 'doc', content } })
    }
    const picture = await pictureOf(thing)
    const file = new File([picture], id, { type: picture.type })
    const asset = await editor.getAssetForExternalContent({ type: 'file', file })
    editor.createAssets([asset])
    return shape('image', { w, h, assetId: asset.id })
  }
  const flat = things.flatMap((thing) => (thing.type === 'table' ? cellsOf(thing) : thing))
  editor.createShapes(await Promise.all(flat.map(shapeOf)))
  editor.createBindings(
    flat
      .filter(({ type }) => type === 'elbow')
      .flatMap((arrow) =>
        ['start', 'end'].map((terminal) => ({
          type: 'arrow',
          fromId: createShapeId(arrow.id),
          toId: createShapeId(arrow[terminal]),
          props: { ...CENTRE, terminal },
        })),
      ),
  )
}
