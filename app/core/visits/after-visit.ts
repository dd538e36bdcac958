import type { OpenBoard } from '../open-board'

/** What other features do with a document that a visit has brought up to date. It is still open and connected. */
const STEPS: readonly ((opened: OpenBoard) => Promise<unknown>)[] = []

export async function afterVisit(opened: OpenBoard): Promise<void> {
  for (const step of STEPS) await step(opened)
}
