import { type AudioDevice, unheard } from '../../audio/device.ts'
import { audioModule } from '../../audio/module.ts'
import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'

const silentDevice: AudioDevice = {
  mayPlay: () => true,
  async prepare(file) {
    // Reading the file makes a missing one fail here as it does in a page.
    const bytes = await file.bytes()
    const length = file.needsLength ? await (await import('./sound-length.ts')).lengthOf(bytes) : NaN
    return { length, open: unheard }
  },
  close() {},
}

export function headlessAudio({ audio }: GameOptions): Module {
  return audioModule(audio, async () => silentDevice)
}
