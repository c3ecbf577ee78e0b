/**
 * The first value of a hot field that will hold fractions, and is always assigned before it is read. V8 lays out a
 * field that starts at 0 for whole numbers, and has to convert every object at the first fraction.
 */
export const ANY_FRACTION = 0.5
