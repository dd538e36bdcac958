// Runs in the page under test, before its own scripts.
;(() => {
  let frame = 0
  let times = []
  let inputAt = 0
  let response = Promise.resolve(0)

  const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))

  for (const type of ['keydown', 'pointerup']) {
    const time = () => {
      inputAt = performance.now()
      response = afterPaint().then(() => performance.now() - inputAt)
    }
    addEventListener(type, time, { capture: true })
  }

  window.probe = {
    fileParts: [],
    takeFile: () => new File(window.probe.fileParts.splice(0), 'scene.excalidraw'),
    record() {
      times = []
      const tick = (time) => {
        times.push(time)
        frame = requestAnimationFrame(tick)
      }
      frame = requestAnimationFrame(tick)
    },
    /** The milliseconds between the frames since `record`. */
    intervals() {
      cancelAnimationFrame(frame)
      return times.slice(1).map((time, index) => time - times[index])
    },
    /** The milliseconds from the last key or release to the end of the frame after it. */
    response: () => response,
  }

  addEventListener('DOMContentLoaded', async () => {
    if (!window.meshboard) return
    await window.meshboard.ready
    await afterPaint()
    window.probe.readyAt = performance.now()
  })
})()
