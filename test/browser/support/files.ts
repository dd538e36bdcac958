import type { Page } from '@playwright/test'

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

/** Drops or pastes text or named files on the board. */
export function transfer(
  page: Page,
  how: 'drop' | 'paste',
  { text = '', files = {} }: { text?: string; files?: Record<string, Content> },
): Promise<void> {
  const addresses = Object.entries(files).map(([name, content]) => [name, addressOf(content)] as const)
  return page.evaluate(
    async ({ how, text, addresses }) => {
      const data = new DataTransfer()
      data.setData('text/plain', text)
      for (const [name, address] of addresses)
        data.items.add(new File([await (await fetch(address)).blob()], name))
      const event =
        how === 'drop'
          ? new DragEvent(how, { bubbles: true, dataTransfer: data, clientX: 640, clientY: 360 })
          : new ClipboardEvent(how, { bubbles: true, clipboardData: data })
      document.body.dispatchEvent(event)
    },
    { how, text, addresses },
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
