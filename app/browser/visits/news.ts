import type { Cancel } from '../../../signaling/platform/clock'

const CHANNEL = 'meshboard:2:news'

/** A background visit has changed a board, or fetched some of its pictures. All of that is stored. */
export interface News {
  readonly id: string
  readonly title: string
  /** Some of the copy from before a reset is now only in the board's history. */
  readonly hasLeftBehind: boolean
}

export function tellNews(news: News): void {
  const channel = new BroadcastChannel(CHANNEL)
  channel.postMessage(news)
  channel.close()
}

/** Hears of news in every tab, whichever of them makes the visits. */
export function onNews(listener: (news: News) => void): Cancel {
  const channel = new BroadcastChannel(CHANNEL)
  channel.onmessage = ({ data }: MessageEvent<News>) => listener(data)
  return () => channel.close()
}
