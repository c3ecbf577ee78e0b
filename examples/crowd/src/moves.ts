import { type AnimationDefinition, type AnimationKey, AnimationLibrary } from 'ironbark'

/** Every clip has every track, so that a cross-fade leaves nothing behind. */
const TRACKS = {
  hop: ['Skeleton/Hip:y', -14],
  lean: ['Skeleton/Hip:rotation', 0],
  nod: ['Skeleton/Hip/Head:rotation', 0],
  cap: ['Skeleton/Hip/Head/Cap:rotation', 0],
  frontLeg: ['Skeleton/Hip/FrontLeg:rotation', 0],
  frontFoot: ['Skeleton/Hip/FrontLeg/Foot:rotation', 0],
  backLeg: ['Skeleton/Hip/BackLeg:rotation', 0],
  backFoot: ['Skeleton/Hip/BackLeg/Foot:rotation', 0],
  arm: ['Skeleton/Hip/Arm:rotation', 0.9],
  hand: ['Skeleton/Hip/Arm/Hand:rotation', 0],
  spear: ['Skeleton/Hip/Arm/Hand/Spear:rotation', -2.6],
  blink: ['Eyes:morphs:blink', 0],
  glare: ['Eyes:morphs:glare', 0],
  shout: ['Mouth:morphs:shout', 0],
} as const

type Values = Partial<Record<keyof typeof TRACKS, number[]>>

/** Each track's values are spread evenly over the clip. */
function clip(length: number, loops: boolean, values: Values): AnimationDefinition {
  const tracks = Object.entries(TRACKS).map(([name, [path, rest]]) => {
    const list = values[name as keyof Values] ?? [rest]
    const gap = length / Math.max(1, loops ? list.length : list.length - 1)
    return [path, list.map((value, i): AnimationKey => [i * gap, value, 'sineInOut'])] as const
  })
  return { length, loopMode: loops ? 'linear' : 'none', tracks: Object.fromEntries(tracks) }
}

export const moves = new AnimationLibrary({
  idle: clip(2.4, true, {
    hop: [-14, -12.5, -14, -12.5],
    nod: [-0.04, 0.05],
    cap: [0.06, -0.08],
    arm: [0.85, 1],
    blink: [...Array<number>(19).fill(0), 1],
  }),
  walk: clip(0.5, true, {
    hop: [-12, -16, -12, -16],
    lean: [0.12],
    cap: [0.1, -0.16, 0.1, -0.16],
    frontLeg: [0.7, -0.9],
    frontFoot: [0.3, 0.9, 0, 0],
    backLeg: [-0.9, 0.7],
    backFoot: [0, 0, 0.3, 0.9],
    arm: [0.6, 1.1],
  }),
  attack: clip(0.5, false, {
    lean: [0, -0.3, 0.4, 0.3, 0],
    cap: [0, 0.2, -0.4, 0.15, 0],
    frontLeg: [0, 0.3, 0.5, 0.4, 0],
    backLeg: [0, 0, -1.1, -0.9, 0],
    arm: [0.9, 1.5, -1.6, -1.4, 0.9],
    hand: [0, -0.6, 0, 0, 0],
    spear: [-2.6, -0.7, 1.2, 1.1, -2.6],
    glare: [0, 1, 1, 1, 0],
    shout: [0, 0, 1, 1, 0],
  }),
  cheer: clip(2, true, {
    hop: [-14, -14, -14, -14, -11, -34, -11, -14],
    cap: [0, 0, 0, 0, 0.15, -0.25, 0.2, 0],
    frontLeg: [0, 0, 0, 0, 0, 0.7, 0, 0],
    backLeg: [0, 0, 0, 0, 0, -0.7, 0, 0],
    arm: [0.9, 0.9, 0.9, 0.9, 0.7, 2.2, 1.2, 0.9],
    spear: [-2.6, -2.6, -2.6, -2.6, -2.4, -4, -2.9, -2.6],
    blink: [0, 0, 0, 0, 0, 0.9, 0, 0],
    shout: [0, 0, 0, 0, 0.2, 1, 0.4, 0],
  }),
})
