import * as v from 'valibot'

/** A room with more members than this is a hall, where nobody is sent all that everyone does. */
export const HALL_MEMBERS = 40
/** In a hall the server is told where people point and look, but only to a square of this many board units. */
export const SQUARE_UNITS = 256
/** A hall shows someone's cursor for this long after it last moved. */
export const LINGER_MILLISECONDS = 3000

const square = v.pipe(v.number(), v.safeInteger())

/** The square that someone is working in, and their rank: a reader with no space for all gets the highest. */
export const Spot = v.tuple([square, square, v.picklist([0, 1, 2])])
export type Spot = v.InferOutput<typeof Spot>

/** The squares that someone can see: left, top, right and bottom. */
export const Sight = v.tuple([square, square, square, square])
export type Sight = v.InferOutput<typeof Sight>
