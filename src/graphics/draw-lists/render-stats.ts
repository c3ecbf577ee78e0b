/** What a game's renderer holds, for tests and tools: `tree.get(RenderStats)`. A headless game has none. */
export abstract class RenderStats {
  /** The images and render targets on the GPU. */
  abstract readonly textures: number
  /** The arrays of meshes and particles on the GPU. Each is freed within 120 frames of being last drawn. */
  abstract readonly arrays: number
  /** One for each layer that each viewport shows. */
  abstract readonly drawLists: number
  /** The quads in those lists, which hold what is on or near the screen. */
  abstract readonly drawRecords: number
  /** The runs in those lists. A run of sprites is one draw call. */
  abstract readonly batches: number
}
