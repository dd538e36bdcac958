/** A limit on Meshboard's median: in the row's unit, or as a share of the best median among the peers. */
export type Target =
  | { readonly atMost: number }
  | { readonly atLeast: number }
  | { readonly atMostShare: number }
  | { readonly atLeastShare: number }

/** One figure, with the value of every run. The report takes the medians and judges the targets. */
export interface Row {
  /** What was done, such as "Join a board of 10,000 shapes". No two rows of a suite share work and unit. */
  readonly work: string
  readonly unit: string
  readonly meshboard: readonly number[]
  /** The same figure for each peer, by name. One that could not do the work has no values. */
  readonly peers?: Readonly<Record<string, readonly number[]>>
  /** All must hold. A row with none is only reported. */
  readonly targets?: readonly Target[]
  /** Rows that name the same grid are shown together, with a line for each work and a column for each unit. */
  readonly grid?: string
}

export interface Plan {
  readonly runs: number
  /** Only to show that the suite still works: tiny sizes, a few seconds, and the same checks of effect. */
  readonly isSmoke: boolean
  /** The content of an `.excalidraw` file. Give each run its own seed. */
  scene(count: number, seed: number): { elements: object[] }
  /** Real drawings side by side, repeated until they have about this many shapes. Absent without samples. */
  readonly drawings?: (count: number) => { elements: object[] }
  /** Whether to measure on the board of this name. */
  includes(board: string): boolean
  /** Where screenshots go. */
  readonly folder: string
  progress(text: string): void
}

/** What `suite.ts` exports as `suite` in each folder here. It runs alone, after the build, and stops all it starts. */
export interface Suite {
  readonly title: string
  /** Throws if some work did not have its effect. */
  measure(plan: Plan): Promise<Row[]>
}
