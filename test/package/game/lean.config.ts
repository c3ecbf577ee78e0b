import { ironbark } from 'ironbark/vite'

export default { plugins: [ironbark()] }
