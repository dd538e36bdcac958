import type * as Y from 'yjs'

/**
 * Keeps the tabs of one browser in step, with or without a network. Returns the function that stops it.
 * y-webrtc is large and starts by encoding the whole board, so it waits until there is a second tab.
 */
export function syncTabs(doc: Y.Doc, room: string): () => void {
  // The number is the document's format. A tab of an earlier release must not be handed what it cannot read.
  const name = `meshboard:2:${room}`
  const rollCall = new BroadcastChannel(`${name}:tabs`)
  let stopProvider: (() => void) | undefined
  let isStopped = false

  rollCall.onmessage = async ({ data }) => {
    if (data === 'anyone?') rollCall.postMessage('here')
    // If the code cannot be fetched, the tabs still meet as peers do.
    const loaded = await import('./tab-provider').catch(() => null)
    if (!isStopped) stopProvider ??= loaded?.provideToTabs(doc, name)
  }
  rollCall.postMessage('anyone?')

  return () => {
    isStopped = true
    rollCall.close()
    stopProvider?.()
  }
}
