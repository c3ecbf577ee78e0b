import { physics } from 'ironbark/physics'

export default physics()
