import { nanoid } from 'nanoid'

/** 60 random bits: a board of a million shapes has one chance in two million of a clash. */
export const newId = (): string => nanoid(10)
