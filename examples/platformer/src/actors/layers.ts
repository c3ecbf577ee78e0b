/** The fox's collision layer. Tiles, crates and rafts are in the first, which every body looks at by default. */
export const FOX = 2
