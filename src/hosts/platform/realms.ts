/** Answers one question from the realm that opened this one. Both are plain data. */
export type Answerer<Question, Answer> = (question: Question) => Promise<Answer>

/** Another run of the current program, with modules and globals of its own. */
export interface Realm<Question, Answer> {
  /** Resolves once the realm has called `serve`, and rejects if it ends first. */
  readonly served: Promise<unknown>
  /** One at a time, after `served`. */
  readonly ask: Answerer<Question, Answer>
  close(): void
}

/** How a platform runs the current program again. */
export interface Realms<Question, Answer> {
  /** What this realm was opened with. Undefined in the first one. */
  readonly label: string | undefined
  open(label: string): Realm<Question, Answer>
  serve(answer: Answerer<Question, Answer>): void
}
