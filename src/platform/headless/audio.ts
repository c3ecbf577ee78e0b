import type { AudioDevice, ChannelSource } from '../../audio/device.ts'
import { audioModule } from '../../audio/module.ts'
import type { GameOptions } from '../../game/options.ts'
import type { Module } from '../../modules/module.ts'

const unheard: ChannelSource = () => null

const silentDevice: AudioDevice = {
  decode: async () => unheard,
  // Reading the file makes a missing one fail here as it does in a page.
  stream: (file) => file.bytes().then(() => unheard),
  close() {},
}

export function headlessAudio({ audio }: GameOptions): Module {
  return audioModule(audio, async () => silentDevice)
}
