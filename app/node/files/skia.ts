import { createRequire } from 'node:module'
import type * as Skia from '@napi-rs/canvas'

const require = createRequire(import.meta.url)

/** The canvas library. It costs 50 ms and 35 MB, so it is loaded at the first call. */
export const skia = (): typeof Skia => require('@napi-rs/canvas')
