import { declareBuiltIn } from '../../properties/table.ts'
import { Node2D } from './node2d.ts'

/** A place that draws nothing: a spawn point, a muzzle, a waypoint. Its class tells it from other nodes. */
export class Marker2D extends Node2D {
  static {
    declareBuiltIn(this)
  }
}
