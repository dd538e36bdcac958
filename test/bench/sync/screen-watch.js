// Runs in a page. It notes each frame, and for each shape the end of the first frame that had it.
window.watchScreen = () => {
  const watch = { frames: [], shown: {}, releases: [] }
  const { port1, port2 } = new MessageChannel()
  let count = 0
  port1.onmessage = ({ data: ids }) => {
    for (const id of ids) watch.shown[id] ??= Date.now()
  }
  addEventListener('pointerup', () => watch.releases.push(Date.now()), true)
  requestAnimationFrame(function onFrame(time) {
    requestAnimationFrame(onFrame)
    watch.frames.push(time)
    if (count === window.meshboard.shapeCount()) return
    count = window.meshboard.shapeCount()
    port2.postMessage(window.meshboard.shapes().flatMap(({ id }) => (id in watch.shown ? [] : id)))
  })
  return watch
}
