import { AnimatedSprite2D, AnimationGraph, AnimationTree, compass, Node2D, v, type Vector2 } from 'ironbark'

const graph = new AnimationGraph({
  parameters: { velocity: v(0, 0), pace: 0, grounded: true },
  states: {
    idle: { by: 'velocity', directions: compass('idle_') },
    run: {
      by: 'pace',
      points: [
        [0, 'walk'],
        [1, { clip: 'run', speed: 'pace' }],
      ],
    },
  },
  transitions: [
    { from: 'idle', to: 'run', when: { velocity: { above: 0 }, grounded: true } },
    { from: '*', to: 'idle', when: 'grounded' },
  ],
  oneShots: { attack: 'attack', wave: { play: 'wave', fadeIn: 0.1 } },
})
const tree = new AnimationTree({ graph, target: new AnimatedSprite2D(), parameters: { pace: 2 }, name: 'States' })

tree.travel('run')
tree.fire('wave')
tree.parameters.grounded = false
tree.parameters.pace = 7
tree.parameters = { pace: 1 }
tree.parameters.velocity satisfies Vector2
tree.currentState satisfies 'idle' | 'run'
tree.oneShotFinished.connect((name) => name satisfies 'attack' | 'wave')
new AnimationTree().graph = graph
new Node2D().add(tree).travel('idle')

// @ts-expect-error No such state.
tree.travel('fly')
// @ts-expect-error A state is no one-shot.
tree.fire('run')
// @ts-expect-error No such parameter.
tree.parameters.speed = 1
// @ts-expect-error It is a number.
tree.parameters.pace = true
// @ts-expect-error Only sprites and players have clips.
tree.target = new Node2D()
// @ts-expect-error No such state.
new AnimationTree({ graph, currentState: 'fly' })
// @ts-expect-error It has no one-shots.
new AnimationTree({ graph: new AnimationGraph({ states: { a: 'a' } }) }).fire('a')
// @ts-expect-error No such state.
new AnimationGraph({ states: { a: 'a' }, transitions: [{ from: 'a', to: 'b' }] })
// @ts-expect-error No such state.
new AnimationGraph({ states: { a: 'a' }, start: 'b' })
// @ts-expect-error A name alone must be a boolean's.
new AnimationGraph({ parameters: { n: 0 }, states: { a: 'a' }, transitions: [{ from: 'a', to: 'a', when: 'n' }] })
// @ts-expect-error Directions need a vector.
new AnimationGraph({ parameters: { n: 0 }, states: { a: { by: 'n', directions: ['a'] } } })
// @ts-expect-error A number's points lie on a line.
new AnimationGraph({ parameters: { n: 0 }, states: { a: { by: 'n', points: [[v(0, 0), 'a']] } } })
