/** Where the pen is at each of a stroke's 50 pointer events. */
export const strokePoints = () =>
  Array.from({ length: 50 }, (_, at) => ({ x: 300 + at * 6.3, y: 300 + 40 * Math.sin(at / 3) }))
