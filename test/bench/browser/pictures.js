// Runs in the page under test, after the probe. It makes the pictures that boards are given.
Object.assign(window.probe, {
  /** Patches of many sizes compress about as badly as a photo does. They take long to draw, so all photos share them. */
  patches() {
    const context = new OffscreenCanvas(1280, 960).getContext('2d')
    for (let patch = 1; patch < 30_000; patch++) {
      const side = 3 + 2000 / patch ** 0.7
      context.fillStyle = `hsl(${patch * 47} 50% ${20 + (patch % 60)}%)`
      context.fillRect((patch * 977.3) % 1280, (patch * 613.7) % 960, side, side)
    }
    return context.canvas.transferToImageBitmap()
  },
  photo(number) {
    const context = new OffscreenCanvas(1280, 960).getContext('2d')
    context.drawImage((window.probe.drawnPatches ??= window.probe.patches()), 0, 0)
    context.fillStyle = `hsl(${number * 7} 80% 50% / 25%)`
    context.fillRect(0, 0, 1280, 960)
    context.fillRect(0, 0, 100 + number, 100)
    return context.canvas.convertToBlob({ type: 'image/jpeg', quality: 0.8 })
  },
  /** What someone without PDF pages would put on a board: a picture of one, at 150 dots an inch. */
  page(number) {
    const context = new OffscreenCanvas(1240, 1754).getContext('2d')
    context.fillStyle = '#fff'
    context.fillRect(0, 0, 1240, 1754)
    Object.assign(context, { fillStyle: '#000', font: '33px sans-serif' })
    for (let line = 0; line < 30; line++)
      context.fillText(`Line ${line} of page ${number} of a handout for the team`, 104, 130 + line * 50)
    return context.canvas.convertToBlob()
  },
})
