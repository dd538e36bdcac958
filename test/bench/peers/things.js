/** A table's cells as boxes, which is how people draw one in both peers. */
export const cellsOf = ({ id, x, y, width, height, rows }) =>
  rows.flatMap((row, down) =>
    row.map((text, across) => ({
      id: `${id} ${down} ${across}`,
      type: 'box',
      text,
      x: x + (across * width) / row.length,
      y: y + (down * height) / rows.length,
      width: width / row.length,
      height: height / rows.length,
      isCell: true,
    })),
  )

/** The file that stands for an icon, a photo or a page. */
export function pictureOf({ type, number, path, color }) {
  if (type !== 'icon') return window.probe[type](number)
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><path d="${path}" fill="${color}"/></svg>`
  return new Blob([svg], { type: 'image/svg+xml' })
}
