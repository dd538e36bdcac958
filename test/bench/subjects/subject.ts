import type { Page } from '@playwright/test'

/** A whiteboard under test. Gestures reach it as real input; these are the parts that differ between apps. */
export interface Subject {
  readonly penKey: string
  /** Serves it on loopback. */
  start(): Promise<{ url: string; stop(): Promise<unknown> }>
  whenReady(page: Page): Promise<unknown>
  /** Loads the `.excalidraw` file that `probe.takeFile()` gives. */
  load(page: Page): Promise<unknown>
  /** Centres the content, fitted or at 100 %. */
  look(page: Page, view: 'fitted' | '100 %'): Promise<unknown>
  /** The position of every shape, by id. */
  positions(page: Page): Promise<Record<string, string>>
  /** Present where a board is stored: reloads, and returns the milliseconds from navigation to painted. */
  reopen?(page: Page): Promise<number>
  /** Present where sharpness can be awaited: the milliseconds to paint a fitted view that is not cached. */
  sharpen?(page: Page): Promise<number>
  /** Present where the whole-board edits are timed: recolours the selection. */
  restyle?(page: Page): Promise<unknown>
}
