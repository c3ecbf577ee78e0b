import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** In CSS pixels. It holds the largest viewport of any test, and a browser's bars. */
export const SCREEN = { width: 1300, height: 1000 }

/** A screen, a sound card and a home folder for one browser, so that no other takes its focus or sees its files. */
export class Desktop {
  readonly home = mkdtempSync(join(tmpdir(), 'ironbark-desktop-'))
  readonly #programs: ChildProcess[] = []
  readonly #env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    HOME: this.home,
    TMPDIR: this.home,
    XDG_RUNTIME_DIR: this.home,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    NO_AT_BRIDGE: '1',
    LIBGL_ALWAYS_SOFTWARE: '1',
  }

  /** Starts a desktop for `launch`, and closes it if that fails. Otherwise what `launch` returns must close it. */
  static async host<T>({ scale = 1 }, launch: (desktop: Desktop) => Promise<T>): Promise<T> {
    const desktop = new Desktop()
    try {
      const screen = [
        '-displayfd',
        '1',
        '-nolisten',
        'tcp',
        '-screen',
        '0',
        `${SCREEN.width * scale}x${SCREEN.height * scale}x24`,
      ]
      const card = ['-n', '--exit-idle-time=-1', '--log-level=info', '--log-target=stderr']
      const modules = ['--load=module-null-sink norewinds=1', '--load=module-native-protocol-unix']
      const [[, display]] = await Promise.all([
        desktop.start('Xvfb', screen, /^(\d+)\n/m),
        desktop.start('pulseaudio', [...card, ...modules], /Daemon startup complete/),
      ])
      Object.assign(desktop.#env, { DISPLAY: `:${display}`, GDK_SCALE: String(scale) })
      return await launch(desktop)
    } catch (error) {
      await desktop.close()
      throw error
    }
  }

  /** Starts a program, and waits until it has printed `ready`. */
  start(program: string, args: string[], ready: RegExp): Promise<RegExpExecArray> {
    // With setpriv it ends even when this process is killed. A browser's own children end with the screen.
    const child = spawn('setpriv', ['--pdeathsig', 'TERM', program, ...args], { env: this.#env })
    this.#programs.push(child)
    return new Promise((resolve, reject) => {
      let output = ''
      const read = (chunk: Buffer) => {
        const match = ready.exec((output += String(chunk)))
        if (match) resolve(match)
      }
      child.stdout.on('data', read)
      child.stderr.on('data', read)
      child.on('error', reject)
      child.on('close', () => reject(new Error(`${program} did not start. .ci/run lists what to install.\n${output}`)))
    })
  }

  async close(): Promise<void> {
    for (const program of this.#programs.toReversed()) if (program.kill()) await once(program, 'exit')
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 })
  }
}
