// Counts each hop once: all that this page sends, and all that a server sends to it.

let bytes = 0
const count = (data) => (bytes += data.byteLength ?? data.size ?? data.length)

for (const { prototype } of [RTCDataChannel, WebSocket]) {
  const { send } = prototype
  prototype.send = function (data) {
    count(data)
    send.call(this, data)
  }
}

window.WebSocket = class extends WebSocket {
  constructor(url: string) {
    super(url)
    this.addEventListener('message', ({ data }) => count(data))
  }
}

export const sentBytes = () => bytes
