/**
 * The game's actions. Merge into it to have their names checked:
 * `declare module 'ironbark' { interface ActionRegistry { jump: true } }`.
 */
export interface ActionRegistry {}

/** A name in `ActionRegistry`, or any string while that is empty. */
export type ActionName = [keyof ActionRegistry] extends [never] ? string : keyof ActionRegistry
