import type * as Y from 'yjs'

/**
 * Keeps the tabs of one browser in step, with or without a network. Returns the function that stops it.
 * y-webrtc is large and starts by encoding the whole board, so it waits until there is a second tab.
 */
export function syncTabs(doc: Y.Doc, room: string): () => void {
  const rollCall = new BroadcastChannel(`meshboard:tabs:${room}`)
  let stopProvider: (() => void) | undefined
  let isStopped = false

  rollCall.onmessage = async ({ data }) => {
    if (data === 'anyone?') rollCall.postMessage('here')
    // If the code cannot be fetched, the tabs still meet as peers do.
    const loaded = await import('./tab-provider').catch(() => null)
    if (!isStopped) stopProvider ??= loaded?.provideToTabs(doc, room)
  }
  rollCall.postMessage('anyone?')

  return () => {
    isStopped = true
    rollCall.close()
    stopProvider?.()
  }
}
