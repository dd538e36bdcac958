/** Browsers read a download's address some time after the click. */
const KEEP_ADDRESS_MILLISECONDS = 60_000

/** Hands a file to the browser's downloads. */
export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content)
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MILLISECONDS)
}

/** Asks for files from the device. Gives none if the person cancels. */
export function pickFiles(accept: string, multiple = false): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    accept,
    multiple,
    hidden: true,
  })
  // Safari on iOS may never answer for an input that is outside the page.
  document.body.append(input)
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      input.remove()
      resolve([...(input.files ?? [])])
    }
    input.click()
  })
}
