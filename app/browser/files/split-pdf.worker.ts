import { splitPdf } from '../../core/files/pdf/split'

addEventListener('message', async ({ data: [file, words] }: MessageEvent<[Blob, string[]]>) => {
  const split = file.arrayBuffer().then((bytes) => splitPdf(new Uint8Array(bytes), words))
  postMessage(await split.catch(() => null))
})
