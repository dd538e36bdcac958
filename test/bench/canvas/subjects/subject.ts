import type { JSHandle, Page } from '@playwright/test'
import type { EverydayScene } from '../../everyday'

type Point = { x: number; y: number }

/** A whiteboard under test. Gestures reach it as real input; these are the parts that differ between apps. */
export interface Subject {
  readonly name: string
  readonly penKey: string
  readonly leastZoom: number
  /** The wheel's delta that makes a zoom grow by a share of itself. */
  wheelToZoom(zoom: number, growth: number): number
  /** Serves it on loopback. */
  start(): Promise<{ url: string; stop(): Promise<unknown> }>
  /** Adds the `.excalidraw` file in `probe.file` to the board, and resolves when all of it is painted. */
  openFile(page: Page): Promise<unknown>
  addThings(page: Page, scene: EverydayScene): Promise<unknown>
  /** Waits until the board is in IndexedDB, to open again with all of it in view. */
  store(page: Page, middle: Point, zoom: number): Promise<unknown>
  showActualSize(page: Page, middle: Point): Promise<unknown>
  /** For an app that opens where it was left. */
  leaveFitted?(page: Page): Promise<unknown>
  /** The position of every shape, by id. It stays in the page. */
  positions(page: Page): Promise<JSHandle<Map<string, string>>>
}
