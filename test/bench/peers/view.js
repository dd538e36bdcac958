/** How far both apps must scroll, in board units, to have a view's point in the middle of the window. */
export const scrollFor = ({ x, y, zoom }) => [innerWidth / 2 / zoom - x, innerHeight / 2 / zoom - y]
