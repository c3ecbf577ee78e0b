import { Vector2 } from '../../../core/math/index.ts'
import { type ActionName, TouchButton } from '../../../services/input/index.ts'
import { texture } from '../resources/media.ts'
import { bool, string, vector } from '../text/kinds.ts'
import { attempt } from '../text/source.ts'
import { node2d } from './core.ts'
import { extend, from, type NodeTypes, type Rules } from './node-type.ts'

/** Godot's button has its picture's top left corner at its origin, and ours the centre. */
const touchButton: Rules = {
  action(reader, { tree }) {
    return reader.get('action', (value, site) => {
      const name = string(value, site) as ActionName
      if (!name) return null
      return attempt(site, 'This action', () => {
        // Asking throws for an action that the game lacks.
        tree.input.isActionPressed(name)
        return name
      })
    })
  },
  texture: from('texture_normal', texture),
  radius: (reader) => reader.get('texture_normal', texture)?.size.div(2).x,
  visible: (reader) => (reader.get('visible', bool) ?? true) && Boolean(reader.get('texture_normal', texture)),
  position(reader) {
    const half = (reader.get('texture_normal', texture)?.size ?? Vector2.ZERO).div(2)
    return half.mul(reader.get('scale', vector) ?? Vector2.ONE).add(reader.get('position', vector) ?? Vector2.ZERO)
  },
}

export const INPUT_TYPES: NodeTypes = {
  TouchScreenButton: extend(node2d, TouchButton, touchButton),
}
