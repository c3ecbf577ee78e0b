import { Bone2D, Mesh2D, type MeshData, Node2D, Skeleton2D, Sprite2D, type Texture, v } from 'ironbark'
import { art } from './art.ts'
import { meshes } from './meshes.ts'

/** The model of every character, live or baked. */
export class Mushroom extends Node2D {
  constructor(cap: Texture) {
    super()
    const skin = (name: string, mesh: MeshData, texture: Texture) =>
      this.add(new Mesh2D({ name, mesh, texture, skeleton: '../Skeleton' }))
    this.add(new Sprite2D({ texture: art.spot, scale: v(0.8, 0.25), modulate: '#10221566' }))
    skin('BackLeg', meshes.backLeg, art.limb)
    skin('FrontLeg', meshes.frontLeg, art.limb)
    skin('Body', meshes.body, art.body)
    skin('Eyes', meshes.eyes, art.eyes)
    skin('Mouth', meshes.mouth, art.mouth)
    skin('Cap', meshes.cap, cap)

    const bone = (parent: Node2D, name: string, x: number, y: number) => parent.add(new Bone2D({ name, x, y }))
    const hip = bone(this.add(new Skeleton2D({ name: 'Skeleton' })), 'Hip', 0, -14)
    bone(bone(hip, 'Head', 0, -10), 'Cap', 0, -16)
    bone(bone(hip, 'BackLeg', 5, 0), 'Foot', 0, 6)
    bone(bone(hip, 'FrontLeg', -5, 0), 'Foot', 0, 6)
    const hand = bone(bone(hip, 'Arm', -10, -9), 'Hand', 0, 6)
    hand.add(new Sprite2D({ name: 'Spear', texture: art.spear, y: 6, offset: v(16, 0) }))
    skin('Arm', meshes.arm, art.limb)
  }
}
