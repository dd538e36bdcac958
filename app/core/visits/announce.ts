import { Alarm, type Cancel } from '../../../signaling/platform/clock'
import { standingOf, type Shown } from './standing'
import { isVisitable } from './visitable'
import { Watch, type WatchPorts } from './watch'

const REPORT_MILLISECONDS = 1000

/** For a program with one board and no visits of its own: has browsers that hold the board closed come to it. */
export function announce(opened: Shown, ports: WatchPorts): Cancel {
  const watch = new Watch(ports)
  const due = new Alarm(ports.clock, report)
  function report(): void {
    due.set(REPORT_MILLISECONDS)
    if (!isVisitable(opened.stored.record.get())) return
    const standing = standingOf(opened)
    watch.report(standing)
    watch.keepOnly(new Set([standing.tag]))
  }
  report()
  return () => {
    report()
    due.clear()
    watch.stop()
  }
}
