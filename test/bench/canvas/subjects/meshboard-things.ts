import type { Page } from '@playwright/test'
import { readZip } from '../../../../app/core/files/zip'
import type { EverydayScene } from '../../everyday'

/** Imports a scene's photos and pages, and gives each one's `image` field. Their blobs stay on the board. */
async function imagesOf(page: Page, { elements, pdf }: EverydayScene): Promise<Map<string, object>> {
  const [photos, pages] = ['photo', 'page'].map((kind) => elements.filter(({ type }) => type === kind))
  if (photos.length + pages.length === 0) return new Map()
  const file = await page.evaluate(
    async ([numbers, handout]) => {
      const { meshboard, probe } = window
      for (const number of numbers) await meshboard.importFile(new File([await probe.photo(number)], 'a.jpg'))
      await meshboard.importFile(new File([Uint8Array.fromBase64(handout)], 'handout.pdf'))
      const bytes = await (await meshboard.exportFile('meshboard')).bytes()
      meshboard.remove(meshboard.shapes().map(({ id }) => id))
      return bytes.toBase64()
    },
    [photos.map(({ number }) => number), pdf],
  )
  const entries = await readZip(new Blob([Buffer.from(file, 'base64')]))
  const { shapes } = JSON.parse(await (await entries.get('board.json')()).text())
  const images = shapes.flatMap(({ image }) => image ?? [])
  return new Map([...photos, ...pages].map(({ id }, at) => [id, images[at]]))
}

/** Puts an everyday board into a page, as Meshboard's own shapes. */
export async function addThings(page: Page, scene: EverydayScene): Promise<void> {
  const images = await imagesOf(page, scene)
  const shapes = scene.elements.map((thing) => {
    const { id, type, x, y, width, height } = thing
    const box = { id, type, x, y, width, height }
    if (type === 'rectangle') return { ...box, fill: 'blue' }
    if (type === 'box') return { ...box, type: 'rectangle', text: thing.text }
    if (type === 'table') return { ...box, rows: thing.rows, header: true, fontSize: 16 }
    if (type === 'elbow') return { id, type: 'arrow', route: 'elbow', start: thing.start, end: thing.end }
    if (type === 'note') return { ...box, markdown: [`**${thing.heading}**`, ...thing.items].join('\n- ') }
    if (type !== 'icon') return { ...box, type: 'image', image: images.get(id) }
    return {
      ...box,
      icon: { name: 'icon', width: 100, height: 100, layers: `${thing.color} none 0 ${thing.path}` },
    }
  })
  await page.evaluate((all) => void window.meshboard.add(JSON.parse(all)), JSON.stringify(shapes))
}
