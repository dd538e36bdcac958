const CHANNEL = 'meshboard:storage'

/** Tells every tab that has one of these rooms open that its stored board or keys changed behind its back. */
export function announce(rooms: readonly string[]): void {
  const channel = new BroadcastChannel(CHANNEL)
  channel.postMessage(rooms)
  channel.close()
}

/** Returns the function that stops listening. */
export function onAnnouncement(listener: (rooms: readonly string[]) => void): () => void {
  const channel = new BroadcastChannel(CHANNEL)
  channel.onmessage = ({ data }: MessageEvent<string[]>) => listener(data)
  return () => channel.close()
}
