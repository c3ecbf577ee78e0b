// The page is the panel, and also, in a frame, the stage of one contender: each gets a realm and a kernel of its own.
import type { StageFrame } from './stage.ts'

const order = (window.frameElement as StageFrame | null)?.order
if (order) void import('./stage.ts').then(({ perform }) => perform(order))
else void import('./panel.ts').then(({ openPanel }) => openPanel())
