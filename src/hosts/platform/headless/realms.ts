import type { Realms } from '../realms.ts'

const LABEL = 'IRONBARK_REALM'

/** Each realm is this script again, in a Node process with the same arguments. */
export function processRealms<Question, Answer>(): Realms<Question, Answer> {
  return {
    label: process.send && process.env[LABEL],
    serve(answer) {
      process.on('message', (question) => void answer(question as Question).then((reply) => process.send!(reply)))
      process.on('disconnect', () => process.exit())
      process.send!(LABEL)
    },
    open(label) {
      const [, script, ...args] = process.argv
      const child = process.getBuiltinModule('node:child_process').fork(script, args, {
        env: { ...process.env, [LABEL]: label },
        stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      })
      const ended = new Promise<never>((_, reject) => {
        child.on('error', reject)
        child.on('exit', (code, signal) => reject(new Error(`Its process ended early, with ${signal ?? code}.`)))
      })
      const nextMessage = <T>(): Promise<T> =>
        Promise.race([ended, new Promise<T>((resolve) => child.once('message', resolve))])
      return {
        served: nextMessage(),
        ask(question) {
          child.send(question as object)
          return nextMessage()
        },
        close: () => void child.kill(),
      }
    },
  }
}
