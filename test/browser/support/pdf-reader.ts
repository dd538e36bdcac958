// pdf.js asks for Node 22. Reading a page's size and text lacks only this in Node 20.
Object.assign(Promise, {
  withResolvers() {
    const settlers = {}
    const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }))
    return { promise, ...settlers }
  },
})

export async function openPdf(file: Buffer) {
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs')
  return getDocument({ data: new Uint8Array(file), verbosity: 0 }).promise
}
