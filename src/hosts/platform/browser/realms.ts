import type { Answerer, Realms } from '../realms.ts'

/** Each realm is this page again, in an unseen frame of the window's size. */
export function frameRealms<Question, Answer>(): Realms<Question, Answer> {
  type Frame = HTMLIFrameElement & {
    ironbarkRealm?: { label: string; onServe(answer: Answerer<Question, Answer>): void }
  }
  const link = (window.frameElement as Frame | null)?.ironbarkRealm
  return {
    label: link?.label,
    serve: (answer) => link!.onServe(answer),
    open(label) {
      const frame: Frame = document.createElement('iframe')
      const served = new Promise<Answerer<Question, Answer>>((onServe) => (frame.ironbarkRealm = { label, onServe }))
      // Browsers may refuse to frame a page in itself under the very same address.
      const url = new URL(location.href)
      url.searchParams.set('ironbark-realm', label)
      frame.src = url.href
      frame.style.cssText = 'position:fixed;inset:0;width:100%;height:100%;border:0;visibility:hidden'
      document.body.append(frame)
      return {
        served,
        ask: async (question) => structuredClone(await (await served)(question)),
        close: () => frame.remove(),
      }
    },
  }
}
