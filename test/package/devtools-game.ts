import { startGame } from 'ironbark/browser'
import { attachDevtools } from 'ironbark/devtools'

const tools = attachDevtools(await startGame())
if (tools) tools.isOpen = true
