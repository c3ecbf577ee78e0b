// The character's skin, at rest with its feet at the origin.
import { MeshData, rect, type Rect2, v, type Vector2 } from 'ironbark'

/** Each function gets a vertex's place on the picture, from (0, 0) to (1, 1). */
interface Grid {
  columns?: number
  rows?: number
  bones: Record<string, (uv: Vector2) => number>
  morphs?: Record<string, (uv: Vector2) => Vector2>
}

function grid(box: Rect2, { columns = 1, rows = 1, bones, morphs = {} }: Grid): MeshData {
  const stride = columns + 1
  const uv = Array.from({ length: stride * (rows + 1) }, (_, i) =>
    v((i % stride) / columns, Math.floor(i / stride) / rows),
  )
  const atEachVertex = <T>(functions: Record<string, (uv: Vector2) => T>) =>
    Object.fromEntries(Object.entries(functions).map(([name, at]) => [name, uv.map(at)]))
  return new MeshData({
    vertices: uv.map(({ x, y }) => v(box.x + x * box.width, box.y + y * box.height)),
    uv,
    triangles: uv.flatMap(({ x, y }, i) =>
      x < 1 && y < 1 ? [i, i + 1, i + stride, i + stride, i + 1, i + stride + 1] : [],
    ),
    bones: atEachVertex(bones),
    morphs: atEachVertex(morphs),
  })
}

const limb = (x: number, y: number, upper: string, lower: string): MeshData =>
  grid(rect(x - 4, y - 3, 8, 18), { rows: 2, bones: { [upper]: ({ y }) => 1 - y, [lower]: ({ y }) => y } })

const onHead = { 'Hip/Head': () => 1 }

export const meshes = {
  backLeg: limb(5, -14, 'Hip/BackLeg', 'Hip/BackLeg/Foot'),
  frontLeg: limb(-5, -14, 'Hip/FrontLeg', 'Hip/FrontLeg/Foot'),
  arm: limb(-10, -23, 'Hip/Arm', 'Hip/Arm/Hand'),
  body: grid(rect(-16, -46, 32, 38), { rows: 2, bones: { Hip: ({ y }) => y * y, 'Hip/Head': ({ y }) => 1 - y * y } }),
  cap: grid(rect(-28, -67, 56, 32), { bones: { 'Hip/Head': ({ y }) => y, 'Hip/Head/Cap': () => 1 } }),
  eyes: grid(rect(-5, -34, 16, 8), {
    columns: 2,
    bones: onHead,
    morphs: { blink: ({ y }) => v(0, 4.5 - 7 * y), glare: ({ x, y }) => v(0, (1 - y) * (x === 0.5 ? 5 : -1)) },
  }),
  mouth: grid(rect(-0.5, -25, 7, 4), { bones: onHead, morphs: { shout: ({ x, y }) => v((x - 0.5) * 5, y * 7 - 1) } }),
}
