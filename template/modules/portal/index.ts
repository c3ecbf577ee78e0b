import { portal } from 'ironbark'

// Each folder in modules/ is a module of the game. To publish on a site that has an SDK, call it from hooks here.
export default portal({})
