import type { Editor } from '../editor/editor'
import type { Following } from '../workshop/presenting/following'
import { Steering } from '../workshop/presenting/steering'
import type { Idle } from './idle'

const RETURN_MILLISECONDS = 30_000
const MARGIN_PIXELS = 48

/** Keeps the presenter in view, or else the whole board. Someone may look around, and it comes back by itself. */
export function keepInView(editor: Editor, following: Following, idle: Idle): void {
  let isWandering = false
  const steering = new Steering(editor, () => {
    isWandering = true
    idle.touch()
  })

  function showContent(): void {
    const bounds = editor.board.bounds()
    if (following.leader.get()) steering.release()
    else if (bounds && !isWandering) steering.steer({ bounds, margin: MARGIN_PIXELS, maxZoom: 1.5 })
  }

  function comeBack(): void {
    const presenter = following.presenter.get()
    isWandering = false
    if (presenter) following.follow(presenter.id)
    else following.stop()
    showContent()
  }

  editor.board.onChange(showContent)
  following.leader.listen((leader) => {
    // Following ends with the presentation, or when someone moves the view while that goes on.
    isWandering = !leader && !!following.presenter.get()
    showContent()
  })
  following.presenter.listen((presenter) => presenter || comeBack())
  idle.lasting(RETURN_MILLISECONDS).listen((isIdle) => isIdle && comeBack())
  showContent()
}
