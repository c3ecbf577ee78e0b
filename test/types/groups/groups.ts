import { Node, Node2D, type SceneTree } from 'ironbark'

class Enemy extends Node2D {
  health = 3
}

declare module 'ironbark' {
  interface GroupRegistry {
    enemies: Enemy
  }
}

export function useGroups(tree: SceneTree): readonly Enemy[] {
  new Enemy({ groups: ['enemies'] }).addToGroup('enemies')
  tree.callGroup('enemies', (enemy) => enemy.health--, { deferred: true })

  // @ts-expect-error No such group.
  tree.getNodesInGroup('enemys')
  // @ts-expect-error No such group.
  new Node().addToGroup('enemys')
  // @ts-expect-error No such group.
  tree.root.add(new Node({ groups: ['enemys'] }))
  // @ts-expect-error Enemies have no such field.
  tree.callGroup('enemies', (enemy) => enemy.mana)
  // @ts-expect-error The group may be empty.
  tree.getFirstNodeInGroup('enemies').health = 1

  return tree.getNodesInGroup('enemies')
}
