import { atom, type ReadableAtom } from 'nanostores'
import { t } from '../../core/language/translate'

export interface ToastOptions {
  readonly tone?: 'plain' | 'success' | 'error'
  readonly action?: { readonly label: string; run(): void }
  /** It stays until it is dismissed, as an error always does. */
  readonly sticky?: boolean
}

export interface Toast extends ToastOptions {
  readonly message: string
  /** Present on a task: from 0 to 1, or null while that is unknown. */
  readonly progress?: ReadableAtom<number | null>
}

export interface Task {
  /** Aborts when the person cancels. */
  readonly signal: AbortSignal
  /** From 0 to 1. */
  report(progress: number): void
}

const MAX_MESSAGES = 3
/** A task that ends sooner is never shown. */
const TASK_DELAY_MILLISECONDS = 250

export const toasts = atom<readonly Toast[]>([])

export function dismiss(shown: Toast): void {
  toasts.set(toasts.get().filter((other) => other !== shown))
}

/** Shows a short message, in place of any with the same words. Returns a way to take it down. */
export function toast(message: string, options: ToastOptions = {}): () => void {
  const shown = { message, ...options }
  const others = toasts.get().filter((other) => other.progress || other.message !== message)
  const surplus = others.filter((other) => !other.progress && !other.sticky).slice(0, 1 - MAX_MESSAGES)
  toasts.set([...others.filter((other) => !surplus.includes(other)), shown])
  return () => dismiss(shown)
}

export function showError(error: unknown): void {
  toast(error instanceof Error ? error.message : String(error), { tone: 'error' })
}

let tasksRunning = 0

export const isTaskRunning = (): boolean => tasksRunning > 0

/** Runs long work under a progress bar with Cancel. A failure is shown; that and a cancel give undefined. */
export async function runTask<Result>(
  message: string,
  work: (task: Task) => Promise<Result>,
): Promise<Result | undefined> {
  const stopper = new AbortController()
  const progress = atom<number | null>(null)
  const shown = { message, progress, action: { label: t('Cancel'), run: () => stopper.abort() } }
  const timer = setTimeout(() => toasts.set([...toasts.get(), shown]), TASK_DELAY_MILLISECONDS)
  tasksRunning++
  try {
    const result = await work({ signal: stopper.signal, report: (share) => progress.set(share) })
    return stopper.signal.aborted ? undefined : result
  } catch (error) {
    if (!stopper.signal.aborted) showError(error)
    return undefined
  } finally {
    tasksRunning--
    clearTimeout(timer)
    dismiss(shown)
  }
}
