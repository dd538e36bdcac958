import { expect, test } from 'vitest'
import { BEAT_MILLISECONDS, Election, SILENCE_MILLISECONDS } from '../../app/browser/visits/election'
import { FakeClock, Machine } from '../simulation/clock'

function browserWith(...names) {
  const clock = new FakeClock()
  const [leaders, tabs] = [new Set(), {}]
  function open(name) {
    const machine = new Machine(clock)
    const others = () => Object.values(tabs).filter((tab) => tab.machine !== machine)
    const election = new Election(
      name,
      machine,
      (ballot) => others().forEach((tab) => tab.machine.after(1, () => tab.election.hear(ballot))),
      (isLeading) => leaders[isLeading ? 'add' : 'delete'](name),
    )
    function beat() {
      election.beat()
      machine.after(BEAT_MILLISECONDS, beat)
    }
    tabs[name] = { machine, election }
    beat()
    election.enter()
  }
  function leadersAfter(milliseconds) {
    clock.advance(milliseconds)
    return [...leaders]
  }
  names.forEach(open)
  return { tabs, open, leadersAfter }
}

test('one of the tabs that open together leads, and a later tab leaves it be', () => {
  const { open, leadersAfter } = browserWith('c', 'b', 'd')
  expect(leadersAfter(1000)).toEqual(['b'])
  open('a')
  expect(leadersAfter(60_000)).toEqual(['b'])
})

test('another tab takes over within a second of the leader closing', () => {
  const { tabs, leadersAfter } = browserWith('a', 'b', 'c')
  leadersAfter(1000)
  tabs.a.election.leave()
  expect(leadersAfter(1000)).toEqual(['b'])
})

test('a frozen leader is replaced, and only one leads once it wakes', () => {
  const { tabs, leadersAfter } = browserWith('a', 'b', 'c')
  leadersAfter(1000)
  tabs.a.machine.sleep()
  expect(leadersAfter(SILENCE_MILLISECONDS + 1000)).toEqual(['a', 'b'])
  tabs.a.machine.wake()
  expect(leadersAfter(1000)).toHaveLength(1)
})
