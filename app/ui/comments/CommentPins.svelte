<!-- @component A pin for each open thread on screen. One on empty canvas can be dragged. -->
<script lang="ts">
  import AtSign from '@lucide/svelte/icons/at-sign'
  import MessageCircle from '@lucide/svelte/icons/message-circle'
  import { overlaps } from '../../core/board/geometry/bounds'
  import type { Point } from '../../core/board/geometry/point'
  import { kindOf } from '../../core/board/kinds'
  import { extentOf } from '../../core/board/placement'
  import type { Shape } from '../../core/board/shape'
  import { boardToScreen, viewOf } from '../../render/camera'
  import { hasOpenThread } from '../../workshop/comments/comments'
  import { chromeMode } from '../chrome/panels'
  import { commentsText } from '../workshop/wording'
  import type { Discussion } from './discussion'
  import { standingOfThread, unreadText } from './standing'

  /** More would bury the board. The panel lists them all. */
  const MOST_PINS = 150
  const CROWD = 40
  const PATCH_PIXELS = 80
  const LEAST_DRAG_PIXELS = 6

  const { discussion }: { discussion: Discussion } = $props()
  const { editor, marked, topic } = $derived(discussion)
  const { standingOf } = $derived(discussion.unseen)
  const { board, editable } = $derived(editor)
  const { camera, size } = $derived(editor.view)
  const openId = $derived($topic?.is === 'thread' ? $topic.shape : null)
  let drag = $state<{ id: string; from: Point; by: Point | null } | null>(null)
  let wasDragged = false

  const threads = $derived.by(() => {
    if ($marked.length === 0 || $chromeMode !== 'full') return []
    const view = viewOf($camera, $size)
    const open = $marked.filter(
      (shape) => overlaps(shape, view) && (hasOpenThread(shape) || shape.id === openId),
    )
    if (open.length <= CROWD) return open
    // Far out on a busy board, each patch of the screen keeps one pin, and the open thread keeps its own.
    const patch = (length: number): number => Math.floor((length * $camera.zoom) / PATCH_PIXELS)
    const keyOf = ({ id, maxX, minY }: Shape): string =>
      id === openId ? '' : `${patch(maxX)} ${patch(minY)}`
    return [...new Map(open.map((shape) => [keyOf(shape), shape])).values()].slice(0, MOST_PINS)
  })

  function at(point: Point, by?: Point | null): string {
    const { x, y } = boardToScreen($camera, point)
    return `${x + (by?.x ?? 0)}px ${y + (by?.y ?? 0)}px`
  }

  function cornerOf(shape: Shape): Point {
    const { maxX, minY } = extentOf(shape)
    return { x: maxX, y: minY }
  }

  function press(event: PointerEvent & { currentTarget: Element }, shape: Shape): void {
    wasDragged = false
    if (!kindOf(shape).isPin || !board.mayChange(shape) || !$editable || event.button !== 0) return
    event.currentTarget.setPointerCapture(event.pointerId)
    drag = { id: shape.id, from: { x: event.clientX, y: event.clientY }, by: null }
  }

  function move({ clientX, clientY }: PointerEvent): void {
    if (!drag) return
    const by = { x: clientX - drag.from.x, y: clientY - drag.from.y }
    if (drag.by || Math.hypot(by.x, by.y) > LEAST_DRAG_PIXELS) drag.by = by
  }

  function release({ id, x, y }: Shape): void {
    const [by, { zoom }] = [drag?.by, $camera]
    drag = null
    wasDragged = !!by
    if (by && $editable) board.edit((edit) => edit.update(id, { x: x + by.x / zoom, y: y + by.y / zoom }))
  }

  function choose({ detail }: MouseEvent, { id }: Shape): void {
    if (!wasDragged || detail === 0) discussion.open({ is: 'thread', shape: id })
  }
</script>

{#each threads as shape (shape.id)}
  {const standing = $derived(standingOfThread(shape, $standingOf))}
  {const count = $derived(commentsText(shape.comments.length))}
  <button
    type="button"
    class={['pin', { loose: kindOf(shape).isPin, unread: standing !== 'read' }]}
    aria-label={standing === 'read' ? count : `${count}, ${unreadText(standing)}`}
    aria-current={shape.id === openId}
    style:translate={at(cornerOf(shape), drag?.id === shape.id ? drag.by : null)}
    onpointerdown={(event) => press(event, shape)}
    onpointermove={move}
    onpointerup={() => release(shape)}
    onpointercancel={() => (drag = null)}
    onclick={(event) => choose(event, shape)}
  >
    {#if standing === 'mention'}<AtSign />{:else}<MessageCircle />{/if}{shape.comments.length}
  </button>
{/each}
{#if $topic?.is === 'point'}
  <span class="pin loose coming" style:translate={at($topic.point)}><MessageCircle /></span>
{:else if openId && board.get(openId) && !threads.some(({ id }) => id === openId)}
  <span class="pin coming" style:translate={at(cornerOf(board.get(openId) as Shape))}><MessageCircle /></span>
{/if}

<style>
  /* It stands beside the corner, which the resize handle has, and under private notes. */
  .pin {
    --icon: 14px;
    position: absolute;
    z-index: -1;
    top: 0;
    left: 0;
    display: flex;
    align-items: center;
    gap: 2px;
    height: 26px;
    padding-inline: 6px;
    transform: translate(calc(-100% - 10px), -70%);
    border-radius: 13px 13px 13px 2px;
    background: var(--surface);
    box-shadow: var(--shadow);
    font-size: var(--text-small);
    font-weight: 600;
  }

  button {
    pointer-events: auto;
  }

  /* Its tip is on the spot. */
  .loose {
    transform: translateY(-100%);
    touch-action: none;
  }

  .unread {
    background: var(--accent);
    color: var(--on-accent);
  }

  .coming,
  .pin[aria-current='true'] {
    box-shadow:
      0 0 0 2px var(--accent),
      0 2px 8px var(--shade);
  }
</style>
