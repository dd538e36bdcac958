import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { runTask, toast, toasts } from '../../../app/ui/kit/toasts'

const messages = () => toasts.get().map(({ message }) => message)

beforeEach(() => {
  vi.useFakeTimers()
  toasts.set([])
})
afterEach(() => void vi.useRealTimers())

test('a flood of messages keeps the latest three, and never pushes out one that must stay', () => {
  toast('Not saved', { sticky: true })
  for (const message of ['a', 'b', 'c', 'd', 'd']) toast(message)
  expect(messages()).toEqual(['Not saved', 'b', 'c', 'd'])
})

test('a quick task is never shown', async () => {
  expect(await runTask('Working', async () => 7)).toBe(7)
  vi.runAllTimers()
  expect(messages()).toEqual([])
})

test('a cancelled task stops without an error', async () => {
  const running = runTask('Working', ({ signal, report }) => {
    report(0.5)
    return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
  })
  vi.runAllTimers()
  expect(toasts.get()[0].progress.get()).toBe(0.5)
  toasts.get()[0].action.run()
  expect(await running).toBeUndefined()
  expect(messages()).toEqual([])
})

test('a failed task shows its cause', async () => {
  await runTask('Working', () => Promise.reject(new Error('The file is cut short.')))
  expect(toasts.get()).toEqual([{ message: 'The file is cut short.', tone: 'error' }])
})
