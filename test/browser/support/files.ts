import type { Page } from '@playwright/test'
import { readZip } from '../../../app/core/files/zip'

type Content = Buffer | string
type Format = Parameters<Window['meshboard']['exportFile']>[0]

const addressOf = (content: Content, type = '') =>
  `data:${type};base64,${Buffer.from(content).toString('base64')}`

export function importFile(page: Page, content: Content): Promise<void> {
  return page.evaluate(
    async (address) => window.meshboard.importFile(new File([await (await fetch(address)).blob()], 'file')),
    addressOf(content),
  )
}

export async function exported(page: Page, format: Format): Promise<Buffer<ArrayBuffer>> {
  const address = await page.evaluate(async (format) => {
    const reader = new FileReader()
    reader.readAsDataURL(await window.meshboard.exportFile(format))
    await new Promise((resolve) => (reader.onload = resolve))
    return String(reader.result)
  }, format)
  return Buffer.from(address.slice(address.indexOf(',') + 1), 'base64')
}

/** Drops or pastes text or named files where the focus is. */
export function transfer(
  page: Page,
  how: 'drop' | 'paste',
  { text = '', html = '', files = {} }: { text?: string; html?: string; files?: Record<string, Content> },
): Promise<void> {
  const addresses = Object.entries(files).map(([name, content]) => [name, addressOf(content)] as const)
  return page.evaluate(
    async ({ how, text, html, addresses }) => {
      const data = new DataTransfer()
      data.setData('text/plain', text)
      data.setData('text/html', html)
      for (const [name, address] of addresses)
        data.items.add(new File([await (await fetch(address)).blob()], name))
      const event =
        how === 'drop'
          ? new DragEvent(how, {
              bubbles: true,
              cancelable: true,
              dataTransfer: data,
              clientX: 640,
              clientY: 360,
            })
          : new ClipboardEvent(how, { bubbles: true, cancelable: true, clipboardData: data })
      document.activeElement!.dispatchEvent(event)
    },
    { how, text, html, addresses },
  )
}

/** A picture's size, and its colours as `r,g,b,a` at shares of that size. */
export function pixelsOf(page: Page, picture: Buffer, ...spots: [x: number, y: number][]) {
  const type = picture.toString('latin1', 0, 4) === '<svg' ? 'image/svg+xml' : 'image/png'
  return page.evaluate(
    async ({ src, spots }) => {
      const image = Object.assign(new Image(), { src })
      await image.decode()
      const { width, height } = image
      const context = new OffscreenCanvas(width, height).getContext('2d')!
      context.drawImage(image, 0, 0)
      const colors = spots.map(([x, y]) => context.getImageData(x * width, y * height, 1, 1).data.join())
      return { width, height, colors }
    },
    { src: addressOf(picture, type), spots },
  )
}

/** A picture whose left half is red and right half blue. */
export async function twoTone(page: Page, width: number, height: number, type: string) {
  const address = await page.evaluate(
    ({ width, height, type }) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height })
      const context = canvas.getContext('2d')!
      for (const [half, fillStyle] of ['red', 'blue'].entries()) {
        Object.assign(context, { fillStyle }).fillRect((half * width) / 2, 0, width / 2, height)
      }
      return canvas.toDataURL(type)
    },
    { width, height, type },
  )
  return Buffer.from(address.split(',')[1]!, 'base64')
}

/** The first picture of an Excalidraw export, where a PDF's page is a JPEG. */
export async function drawnPage(page: Page) {
  const { files } = JSON.parse(String(await exported(page, 'excalidraw')))
  return Buffer.from(Object.values<{ dataURL: string }>(files)[0]!.dataURL.split(',')[1]!, 'base64')
}

export async function storedPictures(page: Page) {
  const zip = await readZip(new Blob([await exported(page, 'meshboard')]))
  const pictures = [...zip].filter(([name]) => name.startsWith('pictures/'))
  return Promise.all(pictures.map(async ([, read]) => Buffer.from(await (await read()).arrayBuffer())))
}
