import type { Fighter } from './fighter.ts'

export interface Kind {
  /** Its picture in the sheet of figures. */
  frame: number
  health: number
  damage: number
  castsSpells?: boolean
}

export interface Side {
  /** 1 for an army that attacks to the right. */
  facing: 1 | -1
  color: string
  nameColor: string
  spellColor: string
  /** Each is as common as it is often listed. */
  kinds: Kind[]
  /** A name is one of each. */
  syllables: [string[], string[]]
}

const knight: Kind = { frame: 0, health: 260, damage: 24 }
const wizard: Kind = { frame: 1, health: 150, damage: 60, castsSpells: true }
const goblin: Kind = { frame: 2, health: 190, damage: 20 }
const shaman: Kind = { frame: 3, health: 150, damage: 60, castsSpells: true }
const ogre: Kind = { frame: 4, health: 420, damage: 38 }

export const CROWN: Side = {
  facing: 1,
  color: '#4db2ff',
  nameColor: '#dcefff',
  spellColor: '#45c8ff',
  kinds: [knight, knight, knight, knight, wizard],
  syllables: [
    ['Al', 'Bed', 'Cor', 'Ed', 'Gal', 'Os', 'Row', 'Wil'],
    ['ric', 'win', 'mund', 'wyn', 'da', 'bert'],
  ],
}

export const HORDE: Side = {
  facing: -1,
  color: '#ff5a48',
  nameColor: '#ffe0cc',
  spellColor: '#ff7a26',
  kinds: [goblin, goblin, goblin, ogre, shaman],
  syllables: [
    ['Gr', 'Sn', 'Kr', 'Zh', 'Br', 'Dr', 'Sk', 'Thr'],
    ['ub', 'ag', 'ikk', 'onk', 'uzz', 'ash'],
  ],
}

/** A side's fighters in one battle. */
export class Army {
  readonly side: Side
  readonly fighters: Fighter[] = []
  losses = 0

  constructor(side: Side) {
    this.side = side
  }
}
